import { existsSync, lstatSync } from 'node:fs';
import path from 'node:path';
import { groupBy } from '@/machines/group-by';
import { isUnder, withFoldersAbove } from '../patterns';
import type { Look } from './kept';

/** File systems round their times. */
const SLACK_MS = 2000;

/** Git's index as a text that is searched without parsing: `\0folder//name/name/` for each folder. */
export function listingOf(files: string[]): string {
  const folders = [...groupBy(files, (file) => path.posix.dirname(file))].map(
    ([folder, own]) => `\0${folder}//${own.map((file) => path.posix.basename(file)).join('/')}/`,
  );
  return `${folders.join('')}\0`;
}

/** A file that was as committed at the look, and has been left alone since, has received no code. */
export function isUntouched(root: string, look: Look, file: string): boolean {
  if (look.changed.some((each) => isUnder(each, file))) return false;

  // Renaming a folder does not touch the files in it.
  const names = withFoldersAbove(file).slice(1);
  return names.length > 0 && names.every((name) => isAsAt(look, `${root}/${name}`, name !== file));
}

function isAsAt({ at }: Look, location: string, isFolder: boolean): boolean {
  const stats = existsSync(location) ? lstatSync(location) : null;
  return stats?.isDirectory() === isFolder && stats.ctimeMs < at - SLACK_MS;
}

/** Whether one of `files` may be a tracked file under a new name that git has not been told of. */
export function mayBeRenamed(root: string, look: Look, listing: Buffer, files: string[]): boolean {
  const isNew = (file: string): boolean => {
    const { dir, base } = path.posix.parse(file);
    const start = listing.indexOf(`\0${dir || '.'}//`);
    const entry = start < 0 ? '' : listing.toString('utf8', start, listing.indexOf(0, start + 1));
    return !entry.includes(`/${base}/`, dir.length + 1) && existsSync(path.join(root, file));
  };
  const hasLostFile = (entry: string): boolean => {
    const [folder, names = ''] = entry.split('//');
    const location = `${root}/${folder}`;
    if (isAsAt(look, location, true)) return false;
    return names.split('/').some((name) => !existsSync(`${location}/${name}`));
  };
  return files.some(isNew) && (!look.wasWhole || String(listing).split('\0').some(hasLostFile));
}
