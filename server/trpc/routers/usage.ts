import { z } from 'zod';
import { problemUidOf } from '@/server/jobs/queries';
import { usageOfLedger, usageOfProblem } from '@/server/jobs/usage-summary';
import { anyone, router } from '../procedures';

export const usageRouter = router({
  /** For one problem or, without `problemId`, for the whole ledger. */
  summary: anyone
    .input(z.object({ problemId: z.int().positive().optional() }).prefault({}))
    .query(({ ctx, input: { problemId } }) =>
      ctx.read(async (db) => {
        if (problemId === undefined) return usageOfLedger(db);
        return usageOfProblem(db, await problemUidOf(db, problemId));
      }),
    ),
});
