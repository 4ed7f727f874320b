import type { Move } from '@/server/checkpoints/merge/assess';
import { planMerge, type MergePlan } from '@/server/checkpoints/plan-merge';
import { LedgerError } from '@/server/errors';
import type { JobCaller } from '@/server/jobs/caller';
import type { Caller } from '@/server/problems/caller';
import type { Db } from '@/server/store/db';
import { requireEnded, requireSending } from './batch';
import { changesOf } from './changes';
import { factsOf } from './local-facts';
import { startMerge } from './merge-job';

interface RevertTarget {
  sendingId: number;
  /** Takes back the revert, in place of the sending. */
  undo: boolean;
}

export interface RevertPreview extends MergePlan {
  /** There is a conflict, HEAD has moved or work is `missing`, so the revert goes ahead only with `goOn`. */
  needsConsent: boolean;
  /** Files whose change is no longer there. It may have been moved or stashed, and not taken out. */
  missing: string[];
  /** Those that it would write, or that conflict. */
  files: string[];
  /**
   * For work that was made in place, where nobody can tell whose edit is whose: the files that the
   * agent's own tools named. Only these are taken, unless the person ticks others.
   */
  named: string[] | null;
  /** Later sendings that changed a conflicting path. Reverting them first clears the way. */
  revertFirst: { sendingId: number; problemId: number }[];
}

export async function previewRevert(
  { project, store }: Caller,
  target: RevertTarget,
): Promise<RevertPreview> {
  const { move, edited, expectsAll } = await store.read((db) => revertOf(db, target));
  const plan = await planMerge(project, move);

  const files = filesToTake(plan);
  const missing = plan.steps
    .filter(({ action, isFolder }) => expectsAll && !isFolder && action === 'alreadyAsBefore')
    .map(({ path }) => path);
  const conflicts = plan.steps.filter(({ action }) => action === 'conflict');
  const paths = new Set(conflicts.map(({ path }) => path));
  return {
    ...plan,
    needsConsent: plan.headMoved || conflicts.length + missing.length > 0,
    missing,
    files,
    named: edited && files.filter((file) => edited.has(file)),
    revertFirst: await store.read((db) => laterChanges(db, target, paths)),
  };
}

interface Reverting extends RevertTarget {
  digest: string;
  goOn?: boolean;
  /** The files that the person has ticked. */
  paths?: string[];
  /** For work made in place: the changes that are neither ticked nor named are the person's own. */
  restIsMine?: boolean;
}

export function startRevert(
  caller: JobCaller,
  { digest, goOn, paths, restIsMine, ...target }: Reverting,
): Promise<{ jobId: string }> {
  return startMerge(caller, target, async () => {
    const { move, expectsAll } = await caller.store.read((db) => revertOf(db, target));
    const { files, named, headMoved, missing, workdir } = await previewRevert(caller, target);
    if (headMoved && !goOn) throw headHasMoved();
    if (missing.length > 0 && !goOn) throw workIsMissing(missing);

    const only = paths ?? named ?? undefined;
    const ticked = new Set(only ?? files);
    const work = (restIsMine && named) || files;
    // Only after a first revert can it be that all which is left is the person's own.
    requireTicked(files, expectsAll ? files : work, ticked);

    const leavesWork = work.some((file) => !ticked.has(file));
    return { move: { ...move, only }, workdir, digest, goOn, leavesWork };
  });
}

function filesToTake({ steps }: MergePlan): string[] {
  return steps
    .filter(
      ({ isFolder, action }) =>
        !isFolder && action !== 'alreadyAsBefore' && action !== 'unprotected',
    )
    .map(({ path }) => path);
}

function requireTicked(files: string[], work: string[], ticked: Set<string>): void {
  const known = new Set(files);
  const unknown = [...ticked].find((file) => !known.has(file));
  if (unknown !== undefined) {
    const fix = 'Name it as the preview does.';
    throw new LedgerError(
      'not_found',
      `There is nothing to take back in ${JSON.stringify(unknown)}.`,
      fix,
    );
  }
  if (ticked.size > 0 || work.length === 0) return;

  throw new LedgerError(
    'refused',
    'Nothing was reverted. It was made in your own files, and nothing says which changes are the agent’s.',
    'Tick the files to take back, or name them with --file or --all.',
  );
}

function workIsMissing([first, ...more]: string[]): LedgerError {
  return new LedgerError(
    'refused',
    `Nothing was reverted, because its change to ${JSON.stringify(first)}${more.length > 0 ? ` and ${more.length} more` : ''} is no longer there.`,
    'If you moved or stashed it, put it back. If you took it out, choose to go on.',
  );
}

function headHasMoved(): LedgerError {
  return new LedgerError(
    'refused',
    'Nothing was changed, because the commit or the branch has changed since.',
    'Undo the commits with git, or choose to go on: the files are changed and the commits stay.',
  );
}

async function revertOf(
  db: Db,
  { sendingId, undo }: RevertTarget,
): Promise<{ move: Move; edited: Set<string> | null; expectsAll: boolean }> {
  const sending = await requireSending(db, sendingId);
  const { inCopy, appliedEventId, reverted, partlyReverted } = sending;
  requireEnded(sending);
  if (reverted !== undo && !partlyReverted) {
    const cause = `That implementation ${reverted ? 'has already been' : 'is not'} reverted.`;
    throw new LedgerError('stale', cause, 'Look at the problem again.');
  }
  if (inCopy && appliedEventId === null) {
    throw new LedgerError(
      'refused',
      'That work was never applied, so there is nothing to revert.',
      'Apply it, or discard it.',
    );
  }

  const facts = await factsOf(db, sending);
  const pair = undo ? facts.undo : facts.delivery;
  if (pair)
    return {
      move: { from: pair.after, to: pair.before },
      expectsAll: !undo && !partlyReverted,
      edited: inCopy || undo ? null : new Set(facts.edited),
    };

  throw new LedgerError(
    'not_found',
    'This machine has no checkpoints of that implementation.',
    'Use version control to undo its changes.',
  );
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
    if (sending.inCopy && sending.appliedEventId === null) continue;
    const changes = await changesOf(db, sending);
    if (!changes?.files.some(({ path }) => paths.has(path))) continue;

    const problem = await db.problem.findUniqueOrThrow({ where: { uid: sending.problemUid } });
    found.push({ sendingId: sending.number, problemId: problem.number });
  }
  return found;
}
