import { applyRevert, type RevertResult } from '@/server/checkpoints/apply-revert';
import { planRevert, type RevertPlan } from '@/server/checkpoints/plan-revert';
import { LedgerError } from '@/server/errors';
import type { JobHandler } from '@/server/jobs/types';
import type { Caller } from '@/server/problems/caller';
import { fromJson, type Db } from '@/server/store/db';
import type { Sending } from '@/server/store/generated/client';
import type { JobCaller } from '@/server/jobs/caller';
import { batchOf, requireSending } from './batch';
import { requireNotHeldByHand } from './begin';
import { changesOf } from './changes';
import { factsOf, type CheckpointPair } from './local-facts';
import { finishInterruptedReverts, recordRevert, type RevertOrder } from './record-revert';

interface RevertTarget {
  sendingId: number;
  /** Takes back the revert, in place of the sending. */
  undo: boolean;
}

/** A revert to make, or what was left over from one that has just been finished. */
type Reverting =
  | (CheckpointPair & {
      workdir: string;
      target: RevertTarget;
      batch: string;
      digest: string;
      goOn?: boolean;
    })
  | Pick<RevertResult, 'failed'>;

export interface RevertPreview extends RevertPlan {
  /** Later sendings that changed a conflicting path. Reverting them first clears the way. */
  revertFirst: { sendingId: number; problemId: number }[];
}

export async function previewRevert(
  { project, store }: Caller,
  target: RevertTarget,
): Promise<RevertPreview> {
  const { before, after } = await store.read((db) => checkpointsFor(db, target));
  const plan = await planRevert(project, before, after);

  const conflicts = plan.steps.filter(({ action }) => action === 'conflict');
  const paths = new Set(conflicts.map(({ path }) => path));
  return { ...plan, revertFirst: await store.read((db) => laterChanges(db, target, paths)) };
}

/** A job, so that the folder is held against writers in any process. */
export async function startRevert(
  caller: JobCaller,
  { digest, goOn, ...target }: RevertTarget & { digest: string; goOn?: boolean },
): Promise<{ jobId: string }> {
  const { store, jobs, origin } = caller;
  const finished = await finishInterruptedReverts(caller);

  const batch = await store.read((db) => batchOf(db, target.sendingId));
  const problems = batch.map(({ problemUid }) => problemUid);

  // The person is asking again for the revert that was cut short, so finishing it was the work.
  const resumed = finished.find(({ label }) => {
    const order = label === null ? null : fromJson<RevertOrder>(label);
    return order?.batch === batch[0].batch && order.undo === target.undo;
  });
  const request = { kind: 'revert' as const, problems, runsAgents: false };
  if (resumed)
    return jobs.start<Reverting>(origin, { ...request, input: { failed: resumed.failed } });

  const pair = await store.read((db) => checkpointsFor(db, target));
  const input = { ...pair, target, batch: batch[0].batch, digest, goOn };
  return jobs.start<Reverting>(origin, { ...request, writesIn: pair.workdir, input });
}

export const revertHandler: JobHandler<Reverting> = {
  async onQueued({ db }, _job, input) {
    if ('failed' in input) return;
    await requireNotHeldByHand(db, input.workdir);
    // Again, under the write lock: another process may have got there first.
    await checkpointsFor(db, input.target);
  },

  async work({ project, store, uid, askedBy }, input) {
    if ('failed' in input) return requireComplete(input.failed);

    const { before, after, target, batch, digest, goOn } = input;
    const order: RevertOrder = {
      batch,
      undo: target.undo,
      origin: { ...askedBy, correlation: uid },
    };
    const { failed } = await applyRevert(project, before, after, {
      digest,
      goOn,
      label: JSON.stringify(order),
      record: (result) => recordRevert(store, result),
    });
    requireComplete(failed);
  },

  onOrphaned: async (ledger) => void (await finishInterruptedReverts(ledger)),
};

async function checkpointsFor(
  db: Db,
  { sendingId, undo }: RevertTarget,
): Promise<CheckpointPair & { workdir: string }> {
  const sending = await requireSending(db, sendingId);
  requireRevertible(sending, undo);

  const facts = await factsOf(db, sending);
  const { before, after } = undo ? (facts.undo ?? {}) : facts;
  if (facts.start && before && after) return { before, after, workdir: facts.start.workdir };

  throw new LedgerError(
    'not_found',
    'This machine has no checkpoints of that implementation.',
    'Use version control to undo its changes.',
  );
}

function requireRevertible({ outcome, reverted }: Sending, undo: boolean): void {
  if (outcome === null) {
    const fix = 'Wait for it to end, or cancel it.';
    throw new LedgerError('busy', 'That implementation is still under way.', fix);
  }
  if (reverted !== undo) {
    const cause = `That implementation ${reverted ? 'has already been' : 'is not'} reverted.`;
    throw new LedgerError('stale', cause, 'Look at the problem again.');
  }
}

/** Newest first, which is the order in which to revert them. */
async function laterChanges(
  db: Db,
  { sendingId }: RevertTarget,
  paths: Set<string>,
): Promise<RevertPreview['revertFirst']> {
  if (paths.size === 0) return [];

  const later = await db.sending.findMany({
    where: { number: { gt: sendingId }, position: 0, reverted: false },
    orderBy: { number: 'desc' },
  });

  const found = [];
  for (const sending of later) {
    const changes = await changesOf(db, sending);
    if (!changes?.files.some(({ path }) => paths.has(path))) continue;

    const problem = await db.problem.findUniqueOrThrow({ where: { uid: sending.problemUid } });
    found.push({ sendingId: sending.number, problemId: problem.number });
  }
  return found;
}

function requireComplete(failed: RevertResult['failed']): void {
  if (failed.length === 0) return;

  const listed = failed.slice(0, 5).map(({ path, reason }) => `${JSON.stringify(path)}: ${reason}`);
  throw new LedgerError(
    'storage_failed',
    [`${failed.length} of the paths could not be put back. The rest were.`, ...listed].join('\n'),
    'Put those right by hand, or undo this and try again.',
  );
}
