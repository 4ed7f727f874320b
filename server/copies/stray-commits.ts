import fs from 'node:fs';
import path from 'node:path';
import { git, runGit } from '@/server/checkpoints/tree/git';
import { keptFor, workdirIn, type Copy } from './layout';

export const STRAY_COMMITS = 'dlg-commits.bundle';

/**
 * Work that the agent committed on another branch, or stashed, is in no file of the copy, and the
 * next run gets a new `.git`. So it is kept as a bundle. Returns its name, if there is any.
 */
export async function keepStrayCommits(
  copy: Copy,
  { run, tree }: { run: string; tree: string },
): Promise<string[]> {
  if (!fs.existsSync(path.join(tree, '.git'))) return [];

  // Only the newest stash has a ref.
  const stashes =
    (await git(tree, ['stash', 'list', '--format=%H']))?.split('\n').filter(Boolean) ?? [];
  for (const [index, id] of stashes.entries())
    await runGit(tree, ['update-ref', `refs/stashes/${index}`, id]);

  const itsOwn = ['--all', '--not', '--alternate-refs'];
  if (!(await git(tree, ['rev-list', '--max-count=1', ...itsOwn, 'HEAD']))) return [];

  const folder = workdirIn(copy, keptFor(copy, run));
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  await runGit(tree, ['bundle', 'create', '--quiet', path.join(folder, STRAY_COMMITS), ...itsOwn]);
  return [STRAY_COMMITS];
}
