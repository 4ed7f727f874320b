import { applyMerge } from '@/server/checkpoints/apply-merge';
import { saveAsBranch } from '@/server/checkpoints/branch';
import type { Move } from '@/server/checkpoints/merge/assess';
import { planMerge, type MergePlan } from '@/server/checkpoints/plan-merge';
import { LedgerError } from '@/server/errors';
import type { JobCaller } from '@/server/jobs/caller';
import type { RunningJob } from '@/server/jobs/types';
import { withoutHome } from '@/server/jobs/without-home';
import type { Caller } from '@/server/problems/caller';
import { problemOf } from '@/server/problems/find';
import type { Db } from '@/server/store/db';
import { clipped } from '@/server/wording';
import { requireKept, requireSending } from './batch';
import { factsOf } from './local-facts';
import { startMerge } from './merge-job';
import { recordOf } from './read-record';
import type { Obstacle } from './record';
import { obstaclesAfter, recordMerge, recordObstacles, type MergeOrder } from './record-merge';

/** How often to plan afresh when the person saves a file at that very moment. */
const ATTEMPTS = 3;

export interface ApplyPreview extends MergePlan {
  /** There is a conflict, or another branch is checked out, so it is applied only with `goOn`. */
  needsConsent: boolean;
}

/** Brings a run's result into the person's files, all or nothing. If not, records why, and throws. */
export async function applyResult(job: RunningJob, sendingId: number): Promise<void> {
  const { store, origin } = job;
  const sending = await store.read((db) => requireSending(db, sendingId));
  job.setPhase('Applying the work');

  const obstacles = await tryApplying(
    job,
    sending.batch,
    await store.read((db) => keptResult(db, sendingId)),
  );
  const [first, ...more] = obstacles;
  if (!first) return;

  await store.write(origin, (tx) => recordObstacles(tx, sending.batch, obstacles));
  const { number } = await store.read((db) => problemOf(db, sending));
  const cause = first.path ? `${JSON.stringify(first.path)}: ${first.reason}` : first.reason;
  throw new LedgerError(
    'refused',
    `The work is built and kept, but was not applied. ${cause}${more.length > 0 ? ` There are ${more.length} more.` : ''}`,
    `See the conflict, and the ways on from it, with \`dlg apply ${number} --dry-run\`.`,
  );
}

async function tryApplying(job: RunningJob, batch: string, move: Move): Promise<Obstacle[]> {
  const { project, store, askedBy, uid } = job;
  const order: MergeOrder = {
    batch,
    apply: true,
    undo: false,
    origin: { ...askedBy, correlation: uid },
  };

  for (let attempt = 1; ; attempt += 1) {
    try {
      const plan = await planMerge(project, move);
      if (obstaclesIn(plan).length > 0) return obstaclesIn(plan);

      const result = await applyMerge(project, move, {
        digest: plan.digest,
        label: JSON.stringify(order),
        record: (done) => recordMerge(store, done),
      });
      return obstaclesAfter(result);
    } catch (error) {
      if (!(error instanceof LedgerError)) throw error;
      if (error.code !== 'stale' || attempt === ATTEMPTS)
        return [{ path: '', reason: withoutHome(error.message) }];
    }
  }
}

function obstaclesIn({ steps, leftBranch }: MergePlan): Obstacle[] {
  const conflicts = steps.filter(({ action }) => action === 'conflict');
  const isElsewhere = leftBranch !== null && steps.length > 0;
  return [
    ...(isElsewhere
      ? [{ path: '', reason: `It was built on ${leftBranch}, and you have left that branch.` }]
      : []),
    ...conflicts.map(({ path, reason }) => ({ path, reason: reason ?? '' })),
  ];
}

export async function previewApplying(
  { project, store }: Caller,
  { sendingId }: { sendingId: number },
): Promise<ApplyPreview> {
  const plan = await planMerge(project, await store.read((db) => unappliedResult(db, sendingId)));
  return { ...plan, needsConsent: obstaclesIn(plan).length > 0 };
}

/** With `goOn`, the person's files stay as they are wherever they conflict, and the rest is applied. */
export function startApplying(
  caller: JobCaller,
  { sendingId, digest, goOn }: { sendingId: number; digest: string; goOn?: boolean },
): Promise<{ jobId: string }> {
  return startMerge(caller, { sendingId, apply: true, undo: false }, async () => {
    const { workdir, leftBranch } = await previewApplying(caller, { sendingId });
    if (leftBranch !== null && !goOn) {
      const fix = 'Switch back to it, or choose to go on.';
      throw new LedgerError(
        'refused',
        `Nothing was applied, because it was built on ${leftBranch}.`,
        fix,
      );
    }
    return {
      move: await caller.store.read((db) => unappliedResult(db, sendingId)),
      workdir,
      digest,
      goOn,
    };
  });
}

/** Writes nothing but git's objects and one new branch. Also for work that was applied only in part. */
export async function branchResult(
  { project, store }: Caller,
  { sendingId, name }: { sendingId: number; name?: string },
): Promise<{ branch: string; holdsOwnWork: boolean }> {
  const move = await store.read(async (db) => {
    const { applied } = await recordOf(db, await requireSending(db, sendingId));
    return (applied?.conflicts.length ? keptResult : unappliedResult)(db, sendingId);
  });
  const { number, title } = await store.read(async (db) =>
    problemOf(db, await requireSending(db, sendingId)),
  );

  const branch = name ?? `dlg/${number}-${sendingId}`;
  const message = `${clipped(title, 72)}\n\nBuilt from the approved decision on problem ${number}.\n`;
  return { branch, ...(await saveAsBranch(project, move, { branch, message })) };
}

async function unappliedResult(db: Db, sendingId: number): Promise<Move> {
  requireKept(await requireSending(db, sendingId));
  return keptResult(db, sendingId);
}

async function keptResult(db: Db, sendingId: number): Promise<Move> {
  const { result } = await factsOf(db, await requireSending(db, sendingId));
  if (result) return { from: result.before, to: result.after };

  throw new LedgerError(
    'not_found',
    'This machine does not have the result of that implementation.',
    'Apply it where it was built, or send the brief again.',
  );
}
