import { z } from 'zod';
import { endHolds } from '@/server/jobs/holds';
import { viewJob } from '@/server/jobs/job-views';
import { listJobs, problemUidOf } from '@/server/jobs/queries';
import { viewQueue } from '@/server/jobs/queue-state';
import { onJob } from '../inputs';
import { anyone, person, router } from '../procedures';
import { readsBy } from '../resolvers';

const jobFilter = z.object({
  problemId: z.int().positive().optional(),
  active: z.boolean().optional(),
  limit: z.int().min(1).max(500).default(50),
});

export const jobsRouter = router({
  get: anyone.input(onJob).query(readsBy('jobId', viewJob)),

  /** Newest first. */
  list: anyone.input(jobFilter.prefault({})).query(({ ctx, input: { problemId, ...filter } }) =>
    ctx.read(async (db) => {
      const problemUid = problemId === undefined ? undefined : await problemUidOf(db, problemId);
      return listJobs(db, { ...filter, problemUid });
    }),
  ),

  /** Answers when the job has ended. */
  wait: anyone
    .input(onJob)
    .query(({ ctx, input, signal }) => ctx.ledger.jobs.settled(input.jobId, signal)),

  queue: anyone.query(({ ctx }) => ctx.readRows((db) => viewQueue(db, ctx.ledger.project))),

  /** Without a key, only a job that was started without one. */
  cancel: anyone
    .input(onJob)
    .mutation(({ ctx, input }) => ctx.ledger.jobs.cancel(ctx.origin, input.jobId)),

  cancelAll: person.mutation(({ ctx }) => ctx.ledger.jobs.cancelAll(ctx.origin)),

  resumeQueue: person.mutation(({ ctx }) => ctx.ledger.store.writeLocalRows((db) => endHolds(db))),
});
