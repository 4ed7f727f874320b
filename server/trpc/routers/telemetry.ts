import { z } from 'zod';
import { connectClaude, disconnectClaude } from '@/server/telemetry/connection';
import { person, router } from '../procedures';

export const telemetryRouter = router({
  /** Writes the settings with which Claude Code reports to the server on this port. */
  connect: person
    .input(z.object({ port: z.int().min(1).max(65_535) }))
    .mutation(({ ctx, input }) => connectClaude(ctx.caller, input.port)),

  disconnect: person.mutation(({ ctx }) => disconnectClaude(ctx.caller)),
});
