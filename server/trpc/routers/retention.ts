import { z } from 'zod';
import { KEPT_DAYS, prune } from '@/server/retention/prune';
import { person, router } from '../procedures';

export const retentionRouter = router({
  prune: person
    .input(z.object({ olderThanDays: z.int().min(0).max(100_000).default(KEPT_DAYS) }))
    .mutation(({ ctx, input }) => prune(ctx.caller, input.olderThanDays)),
});
