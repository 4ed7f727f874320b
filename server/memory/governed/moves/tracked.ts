import { existsSync, statSync } from 'node:fs';
import path from 'node:path';
import { groupBy } from '@/machines/group-by';

/** Git's index: for each folder, its files' names between slashes. A text is read faster than a list. */
export interface Tracked {
  folders: [folder: string, names: string][];
  /** In milliseconds. No folder that is unchanged since has lost a file, unless `wasWhole` is false. */
  at: number;
  wasWhole: boolean;
}

/** File systems round their times. */
const SLACK_MS = 2000;

export function foldersOf(files: string[]): Tracked['folders'] {
  return [...groupBy(files, (file) => path.posix.dirname(file))].map(([folder, own]) => [
    folder,
    `/${own.map((file) => path.posix.basename(file)).join('/')}/`,
  ]);
}

/** Whether one of `files` may be a tracked file under a new name that git has not been told of. */
export function mayBeRenamed(root: string, tracked: Tracked, files: string[]): boolean {
  const isNew = (file: string): boolean => {
    const { dir, base } = path.posix.parse(file);
    const names = tracked.folders.find(([folder]) => folder === (dir || '.'))?.[1];
    return !names?.includes(`/${base}/`) && existsSync(path.join(root, file));
  };
  const hasLostFile = ([folder, names]: [string, string]): boolean => {
    const location = `${root}/${folder}`;
    if (!existsSync(location)) return true;
    if (statSync(location).ctimeMs < tracked.at - SLACK_MS) return false;
    return names.split('/').some((name) => !existsSync(`${location}/${name}`));
  };
  return files.some(isNew) && (!tracked.wasWhole || tracked.folders.some(hasLostFile));
}
