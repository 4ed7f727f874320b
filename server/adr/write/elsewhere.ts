import path from 'node:path';
import { runGit, splitOnNul } from '@/server/checkpoints/tree/git';
import { LEDGER_FOLDER } from '@/server/config/project';
import { fileAt } from '../folder';
import { MARK_OPENING, markOf } from '../mark';
import type { Exported, Survey } from './survey';

/**
 * What was exported to the project's other folders, each named relative to `folder`. They are found
 * by their marks, since a list of folders would miss what was moved, or exported in another clone.
 */
export async function exportedElsewhere(
  root: string,
  folder: string,
  { exported }: Survey,
): Promise<Exported[]> {
  const grep = (scope: string): Promise<string> =>
    runGit(root, [
      ...['grep', scope, '--exclude-standard', '--no-color', '--no-full-name', '-I', '-l', '-z'],
      ...['-F', '-e', MARK_OPENING, '--', '*.md', `:!${LEDGER_FOLDER}`, ':!*node_modules/*'],
    ]);
  // Git fails both where it finds nothing and where there is no repository.
  const isRepository = await runGit(root, ['rev-parse', '--git-dir']).catch(() => null);
  const listed = await grep(isRepository ? '--untracked' : '--no-index').catch(() => null);

  const here = new Set([...exported.values()].map(({ file }) => file));
  const found = [];
  for (const each of splitOnNul(listed)) {
    const place = path.join(root, each);
    const file = path.relative(folder, place).replaceAll(path.sep, '/');
    const saved = here.has(file) ? null : await fileAt(place);
    const mark = saved && markOf(saved.text);
    if (mark) found.push({ ...saved, ...mark, file, isNewer: false });
  }
  return found;
}
