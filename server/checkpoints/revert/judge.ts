import {
  ancestorsOf,
  childOf,
  hasContent,
  isSame,
  parentOf,
  type Change,
  type Entry,
  type SkipReason,
} from '../tree/entries';
import { pace } from '../tree/pace';
import type { PresentTree } from './present-tree';

export type RevertAction = 'restore' | 'remove' | 'alreadyAsBefore' | 'conflict' | 'unprotected';

export interface Verdict extends Change {
  action: RevertAction;
  reason: string | null;
  now: Entry;
}

type Verdicts = Map<string, Verdict>;
type Ruling = Pick<Verdict, 'action' | 'reason'>;

const NOT_SAVED: Record<SkipReason, string> = {
  ignored: 'It is ignored, so no copy was saved.',
  oversized: 'It is too large for a checkpoint.',
  unreadable: 'It could not be read.',
  special: 'It is a socket, a pipe or a device.',
  changing: 'It was being written while the checkpoint was taken.',
};

/** Decides what a revert does with each change. `changes` has each folder before what it holds. */
export async function judgeChanges(changes: Change[], present: PresentTree): Promise<Verdict[]> {
  const verdicts: Verdicts = new Map();
  for (const change of changes) {
    await pace();
    const now = present.entryAt(change.path);
    verdicts.set(change.path, { ...change, now, ...judge(change, now, present, verdicts) });
  }

  for (const verdict of [...verdicts.values()].reverse()) {
    if (!mustKeepFolder(verdict, present, verdicts)) continue;
    verdict.action = verdict.action === 'remove' ? 'unprotected' : 'conflict';
    verdict.reason = 'The folder holds files that the revert leaves alone.';
  }
  return [...verdicts.values()];
}

export function writes({ action }: Verdict): boolean {
  return action === 'restore' || action === 'remove';
}

/** A file cannot be renamed over a folder or the reverse, so for a moment the path is empty. */
export function swapsFolderAndFile(a: Entry, b: Entry): boolean {
  return (a.kind === 'folder' && hasContent(b)) || (b.kind === 'folder' && hasContent(a));
}

function judge(change: Change, now: Entry, present: PresentTree, above: Verdicts): Ruling {
  const { path, before, after } = change;
  const skipped = [before, after].find((entry) => entry.kind === 'skipped');
  if (skipped) return { action: 'unprotected', reason: NOT_SAVED[skipped.reason] };

  if (isBehindForeignLink(path, present, above)) {
    return conflict('A folder above it has been replaced by a symlink.');
  }
  if (isSame(now, before)) return { action: 'alreadyAsBefore', reason: null };

  const isHalfReverted = now.kind === 'absent' && swapsFolderAndFile(before, after);
  if (!isSame(now, after) && !isHalfReverted) {
    return conflict(`It was ${now.kind === 'absent' ? 'deleted' : 'changed'} afterwards.`);
  }
  if (before.kind === 'absent') return { action: 'remove', reason: null };

  const parent = parentOf(path);
  if (present.isFolder(parent) || above.get(parent)?.action === 'restore') {
    return { action: 'restore', reason: null };
  }
  return conflict('Its folder was deleted or replaced afterwards.');
}

/** Whether a symlink that neither checkpoint knows of stands where a folder above `file` was. */
function isBehindForeignLink(file: string, present: PresentTree, above: Verdicts): boolean {
  return ancestorsOf(file).some((folder) => {
    if (present.isFolder(folder) || present.entryAt(folder).kind !== 'symlink') return false;
    return (above.get(folder)?.action ?? 'conflict') === 'conflict';
  });
}

function mustKeepFolder(verdict: Verdict, present: PresentTree, verdicts: Verdicts): boolean {
  const { path, now, before } = verdict;
  if (!writes(verdict) || now.kind !== 'folder' || before.kind === 'folder') return false;

  const names = present.namesIn(path);
  return !names?.every((name) => verdicts.get(childOf(path, name))?.action === 'remove');
}

function conflict(reason: string): Ruling {
  return { action: 'conflict', reason };
}
