import type { Project } from '@/server/config/project';
import { isSecret } from './file-kinds';
import { assess, type Move } from './merge/assess';
import type { MergeAction } from './merge/judge';
import type { Clash } from './merge/lines';
import { asLedgerError, storeOf } from './storage/layout';

const SHOWN_CLASHES = 5;
const SHOWN_CHARACTERS = 2000;

interface MergeStep {
  path: string;
  isFolder: boolean;
  /** Only `restore` and `remove` write. An `unprotected` path stays, and does not stop a merge. */
  action: MergeAction;
  /** For a conflict or an unprotected path, a sentence that says why it is left alone. */
  reason: string | null;
  /** It has other edits too, which stay. */
  isMerged: boolean;
  clashes: Clash[];
}

export interface MergePlan {
  /** The folder to lock against runs while the merge is made. */
  workdir: string;
  steps: MergeStep[];
  /** The commit or the branch is no longer that of the checkpoints. Commits are never undone. */
  headMoved: boolean;
  /** The branch that the checkpoints were taken on, if another is checked out now. */
  leftBranch: string | null;
  digest: string;
}

/** A preview of a merge. It writes nothing. */
export async function planMerge(project: Project, move: Move): Promise<MergePlan> {
  const assessment = await assess(storeOf(project), move).catch((error: unknown) => {
    throw asLedgerError(error, 'The changes cannot be previewed');
  });
  const { wanted, verdicts, head, headMoved, digest } = assessment;

  const steps = verdicts.map(
    ({ path, action, reason, before, after, now, merged, clashes = [] }) => {
      const shown = [before, after, now].find(
        ({ kind }) => kind !== 'absent' && kind !== 'skipped',
      );
      return {
        path,
        isFolder: shown?.kind === 'folder',
        action,
        reason,
        isMerged: merged !== undefined,
        clashes: isSecret(path) ? [] : clashes.slice(0, SHOWN_CLASHES).map(shortened),
      };
    },
  );
  const leftBranch = head.branch === wanted.head.branch ? null : wanted.head.branch;
  return { workdir: wanted.workdir, steps, headMoved, leftBranch, digest };
}

function shortened({ line, ours, theirs }: Clash): Clash {
  const cut = (text: string): string =>
    text.length > SHOWN_CHARACTERS ? `${text.slice(0, SHOWN_CHARACTERS).toWellFormed()}…` : text;
  return { line, ours: cut(ours), theirs: cut(theirs) };
}
