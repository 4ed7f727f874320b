import { applyMerge, type MergeResult } from '@/server/checkpoints/apply-merge';
import type { Move } from '@/server/checkpoints/merge/assess';
import { holdingFolder } from '@/server/copies/folder-lock';
import { LedgerError } from '@/server/errors';
import type { JobCaller } from '@/server/jobs/caller';
import type { JobHandler } from '@/server/jobs/types';
import { fromJson, type Db } from '@/server/store/db';
import { batchOf, requireSending, type Batch } from './batch';
import { requireNotHeldByHand } from './begin';
import { finishInterruptedMerges, recordMerge, type MergeOrder } from './record-merge';

type Direction = Pick<MergeOrder, 'apply' | 'undo'>;

interface Planned extends Pick<MergeOrder, 'leavesWork'> {
  move: Move;
  workdir: string;
  /** Of the plan that the person was shown. */
  digest: string;
  goOn?: boolean;
}

/** A merge to make, or what was left over from one that has just been finished. */
type Merging = (Planned & Direction & { asItWas: Batch[0] }) | Pick<MergeResult, 'failed'>;

/** A job, so that the folder is held against writers in any process. */
export async function startMerge(
  caller: JobCaller,
  { sendingId, ...direction }: Direction & { sendingId: number },
  plan: () => Promise<Planned>,
): Promise<{ jobId: string }> {
  const { store, jobs, origin } = caller;
  const finished = await finishInterruptedMerges(caller);
  const batch = await store.read((db) => batchOf(db, sendingId));
  const request = {
    kind: direction.apply ? ('apply' as const) : ('revert' as const),
    problems: batch.map(({ problemUid }) => problemUid),
    runsAgents: false,
  };

  // The person is asking again for the merge that was cut short, so finishing it was the work.
  const resumed = finished.find(({ label }) => {
    const order = label === null ? null : fromJson<MergeOrder>(label);
    return (
      order?.batch === batch[0].batch &&
      order.undo === direction.undo &&
      order.apply === direction.apply
    );
  });
  if (resumed)
    return jobs.start<Merging>(origin, { ...request, input: { failed: resumed.failed } });

  const planned = await plan().catch(async (error: unknown) => {
    // Files that another merge has half written would look as if the person had changed them.
    await store.read((db) => requireNoMerge(db, request.problems));
    throw error;
  });
  const input = { ...planned, ...direction, asItWas: batch[0] };
  return jobs.start<Merging>(origin, { ...request, writesIn: input.workdir, input });
}

async function requireNoMerge(db: Db, problems: string[]): Promise<void> {
  const merges = await db.job.count({
    where: {
      kind: { in: ['apply', 'revert'] },
      endedAt: null,
      problems: { some: { problemUid: { in: problems } } },
    },
  });
  if (merges === 0) return;

  const cause = 'That work is already being applied or reverted.';
  throw new LedgerError('busy', cause, 'Wait for that to end, then look at the problem again.');
}

export const mergeHandler: JobHandler<Merging> = {
  async onQueued({ rows: db }, _job, input) {
    if ('failed' in input) return;
    await requireNotHeldByHand(db, input.workdir);

    const now = await requireSending(db, input.asItWas.number);
    const fields = ['appliedEventId', 'restoreEventId', 'discarded'] as const;
    if (fields.every((field) => now[field] === input.asItWas[field])) return;
    throw new LedgerError(
      'stale',
      'That has just been done elsewhere.',
      'Look at the problem again.',
    );
  },

  async work({ project, store, uid, askedBy, signal, setPhase }, input) {
    if ('failed' in input) return requireComplete(input.failed);

    const { move, workdir, digest, goOn, asItWas, apply, undo, leavesWork } = input;
    const origin = { ...askedBy, correlation: uid };
    const order: MergeOrder = { batch: asItWas.batch, apply, undo, leavesWork, origin };
    const onWait = (): void => setPhase('Waiting for other work in this folder');

    const { failed } = await holdingFolder(project, workdir, { signal, onWait }, () =>
      applyMerge(project, move, {
        digest,
        goOn,
        label: JSON.stringify(order),
        record: (result) => recordMerge(store, result),
      }),
    );
    requireComplete(failed);
  },

  onOrphaned: async (ledger) => void (await finishInterruptedMerges(ledger)),
};

function requireComplete(failed: MergeResult['failed']): void {
  if (failed.length === 0) return;

  const listed = failed.slice(0, 5).map(({ path, reason }) => `${JSON.stringify(path)}: ${reason}`);
  throw new LedgerError(
    'storage_failed',
    [`${failed.length} of the paths could not be written.`, ...listed].join('\n'),
    'Put that right, then try again.',
  );
}
