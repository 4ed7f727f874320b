import { LedgerError } from '@/server/errors';
import { sha256 } from '@/server/store/hashes';
import type { Store } from '../storage/layout';
import { loadPair, type Manifest } from '../storage/manifests';
import { changesBetween } from '../tree/entries';
import { hasHeadMoved, readHead, type Head } from '../tree/git';
import { judgeChanges, type Verdict } from './judge';
import { isRealFolder, PresentTree } from './present-tree';

/** The change from one checkpoint to another, to be made in a folder as it is now. */
export interface Move {
  from: string;
  to: string;
  /** The paths to take. Without it, all. */
  only?: string[];
  /** In place of the folder that the checkpoints are of. */
  into?: string;
}

export interface Assessment {
  /** Its `workdir` is the folder to write in. */
  wanted: Manifest;
  verdicts: Verdict[];
  conflicts: string[];
  head: Head;
  headMoved: boolean;
  /** The same whichever paths are chosen. */
  digest: string;
}

/** Sets two checkpoints against the disk. A preview and the merge both start from this. */
export async function assess(store: Store, { from, to, only, into }: Move): Promise<Assessment> {
  const [wanted, base] = loadPair(store, to, from);
  const workdir = into ?? wanted.workdir;
  if (!isRealFolder(workdir)) {
    throw new LedgerError(
      'not_found',
      `The working directory ${workdir} has been moved, deleted or replaced.`,
      'Put the folder back at that path, then try again.',
    );
  }

  const head = await readHead(workdir);
  const changes = changesBetween(wanted.entries, base.entries);
  const verdicts = await judgeChanges(store, changes, new PresentTree(workdir), only);
  const actions = verdicts
    .filter(({ now }) => now.kind !== 'folder')
    .map(({ path, action, merged }) => [path, action, merged !== undefined]);

  return {
    wanted: { ...wanted, workdir },
    verdicts,
    conflicts: verdicts
      .filter(({ action, isLeft }) => action === 'conflict' && !isLeft)
      .map(({ path }) => path),
    head,
    headMoved: hasHeadMoved(wanted.head, head),
    digest: sha256(JSON.stringify([to, from, head, actions])),
  };
}
