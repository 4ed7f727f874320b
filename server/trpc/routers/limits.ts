import { z } from 'zod';
import { goOnIfDue, goOnLater, goOnNow } from '@/server/usage-limits/go-on';
import { listLimits } from '@/server/usage-limits/view';
import { anyone, person, router } from '../procedures';
import { calls } from '../resolvers';

const onRun = z.object({ runId: z.uuid() });

/** Agents' usage limits, and the ways on from a run that met one. */
export const limitsRouter = router({
  list: anyone.query(({ ctx }) => ctx.readRows((db) => listLimits(db, ctx.ledger.project))),

  /** With `agent`, one of the limit's `standIns` does the work. */
  goOnNow: person
    .input(onRun.extend({ agent: z.string().min(1).max(200).optional() }))
    .mutation(calls(goOnNow)),

  /** The server goes on when the limit ends, or at its first start after that. */
  goOnLater: person
    .input(onRun.extend({ wanted: z.boolean().default(true) }))
    .mutation(calls(goOnLater)),

  /** For a command that waits for that time itself, since there may be no server. */
  goOnIfDue: person.input(onRun).mutation(({ ctx, input }) => goOnIfDue(ctx.caller, input.runId)),
});
