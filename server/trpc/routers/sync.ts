import { z } from 'zod';
import type { JobCaller } from '@/server/jobs/caller';
import { runLong } from '@/server/long-work/run';
import type { ExchangeReport } from '@/server/sync/exchange';
import { describeUnpushed, syncStatus } from '@/server/sync/status';
import { targetChoice } from '@/server/sync/target';
import type { ExchangeRequest } from '@/server/sync/visit';
import { digest, followed } from '../inputs';
import { anyone, person, router } from '../procedures';

const request = targetChoice.extend({ confirm: digest.optional(), ...followed });

async function exchange(
  caller: JobCaller,
  { workId, signal, ...asked }: ExchangeRequest & { workId?: string },
): Promise<ExchangeReport> {
  // The job of a process that has died would be held back for ever.
  await caller.jobs.recover();
  return runLong(caller, 'exchange', asked, { workId, signal });
}

/** An answer with a `notice` has pushed nothing. Repeat the call with its digest as `confirm`. */
export const syncRouter = router({
  status: anyone.query(({ ctx }) => ctx.read((db) => syncStatus(db, ctx.ledger.project))),

  unpushed: anyone.query(({ ctx }) => ctx.readRows(describeUnpushed)),

  /** Fetches, merges, and pushes what is new. */
  run: person
    .input(request.prefault({}))
    .mutation(({ ctx, input, signal }) => exchange(ctx.caller, { ...input, signal, mode: 'sync' })),

  /** Pushes what is new, and takes nothing into the ledger. */
  push: person
    .input(request.prefault({}))
    .mutation(({ ctx, input, signal }) => exchange(ctx.caller, { ...input, signal, mode: 'push' })),

  /** Replaces the remote's history with the ledger as it is now. */
  replace: person
    .input(request.extend({ discard: z.boolean().optional() }).prefault({}))
    .mutation(({ ctx, input, signal }) =>
      exchange(ctx.caller, { ...input, signal, mode: 'replace' }),
    ),
});
