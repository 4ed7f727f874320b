import path from 'node:path';
import { unescape } from 'node:querystring';
import { groupBy } from '@/machines/group-by';
import type { Reference } from './read/links';
import { nameOf } from './read/names';

const { posix } = path;

/** Makes a function that finds the one record which a reference in the file `from` means. */
export function resolverOf<Target extends { file: string }>(
  targets: Target[],
): (from: string, reference: Reference) => Target | undefined {
  const keyed = targets.flatMap((target) => {
    const keys = keysOf(target.file);
    const inFolder = keys.map((key) => `${folderOf(target.file)}/${key}`);
    return [...new Set([...keys, ...inFolder])].map((key) => ({ key, target }));
  });
  const index = groupBy(keyed, ({ key }) => key);

  const only = (key: string): Target | undefined => {
    const found = index.get(key);
    return found?.length === 1 ? found[0]?.target : undefined;
  };

  function find(from: string, written: string): Target | undefined {
    const name = unescape(
      written.replace(/(?<=\S)[#?].*/, (rest) => (/^#\d+$/.test(rest) ? rest : '')),
    );
    const file = posix.join(posix.dirname(from), name.replaceAll('\\', '/'));
    const { stem, prefix, digits } = nameOf(file.replace(/[ #]+(?=\d+$)/, '-'));
    const isId = digits !== null && stem.endsWith(digits) && !name.includes('://');
    const key = isId ? `${prefix}:${Number(digits)}` : stem;

    // Subfolders often number their records afresh, so the nearest is meant.
    return only(`${folderOf(file)}/${key}`) ?? only(`${folderOf(from)}/${key}`) ?? only(key);
  }

  return (from, reference) => reference.map((name) => find(from, name)).find(Boolean);
}

/** `ARCH-007-errors.md` answers to its stem, and to `ARCH-7`, `ADR-7` and `7`. */
function keysOf(file: string): string[] {
  const { stem, prefix, digits } = nameOf(file);
  if (digits === null) return [stem];
  return [stem, ...[prefix, 'adr', 'decision', ''].map((each) => `${each}:${Number(digits)}`)];
}

/** The folder that a record is listed in, which is not the one that it has to itself. */
export function folderOf(file: string): string {
  const folder = posix.dirname(file);
  return nameOf(file).stem === nameOf(folder).stem ? posix.dirname(folder) : folder;
}
