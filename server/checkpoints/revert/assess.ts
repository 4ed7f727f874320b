import { LedgerError } from '@/server/errors';
import { sha256 } from '@/server/store/hashes';
import type { Store } from '../storage/layout';
import { loadPair, type Manifest } from '../storage/manifests';
import { changesBetween } from '../tree/entries';
import { hasHeadMoved, readHead, type Head } from '../tree/git';
import { judgeChanges, type Verdict } from './judge';
import { isRealFolder, PresentTree } from './present-tree';

export interface Assessment {
  earlier: Manifest;
  verdicts: Verdict[];
  conflicts: string[];
  head: Head;
  headMoved: boolean;
  digest: string;
}

/** Sets two checkpoints against the disk. The preview and the revert both start from this. */
export async function assess(store: Store, before: string, after: string): Promise<Assessment> {
  const [earlier, later] = loadPair(store, before, after);
  const { workdir } = earlier;
  if (!isRealFolder(workdir)) {
    throw new LedgerError(
      'not_found',
      `The working directory ${workdir} has been moved, deleted or replaced.`,
      'Put the folder back at that path, then revert again.',
    );
  }

  const head = await readHead(workdir);
  const changes = changesBetween(earlier.entries, later.entries);
  const verdicts = await judgeChanges(changes, new PresentTree(workdir));
  const actions = verdicts.map(({ path, action }) => [path, action]);

  return {
    earlier,
    verdicts,
    conflicts: verdicts.filter(({ action }) => action === 'conflict').map(({ path }) => path),
    head,
    headMoved: hasHeadMoved(earlier.head, head),
    digest: sha256(JSON.stringify([before, after, head, actions])),
  };
}
