import path from 'node:path';
import { unescape } from 'node:querystring';
import { groupBy } from '@/machines/group-by';
import type { Reference } from './read/links';
import { nameOf } from './read/names';

const { posix } = path;

/** Makes a function that finds what a reference in the file `from` may mean: ideally one record. */
export function resolverOf<Target extends { file: string }>(
  targets: Target[],
): (from: string, reference: Reference) => Target[] {
  const keyed = targets.flatMap((target) => {
    const keys = keysOf(target.file);
    const inFolder = keys.map((key) => `${folderOf(target.file)}/${key}`);
    return [...new Set([...keys, ...inFolder])].map((key) => ({ key, target }));
  });
  const index = groupBy(keyed, ({ key }) => key);

  function find(from: string, written: string): Target[] {
    const name = unescape(
      written.replace(/(?<=\S)[#?].*/, (rest) => (/^#\d+$/.test(rest) ? rest : '')),
    );
    const file = posix.join(posix.dirname(from), name.replaceAll('\\', '/'));
    const { stem, prefix, digits } = nameOf(file.replace(/[ #]+(?=\d+$)/, '-'));
    const isId = digits !== null && stem.endsWith(digits) && !name.includes('://');
    const key = isId ? `${prefix}:${Number(digits)}` : stem;

    // Subfolders often number their records afresh, so the nearest is meant.
    const places = [`${folderOf(file)}/${key}`, `${folderOf(from)}/${key}`, key];
    return surest(places.map((each) => index.get(each)?.map(({ target }) => target) ?? []));
  }

  return (from, reference) => surest(reference.map((name) => find(from, name)));
}

function surest<Target>(findings: Target[][]): Target[] {
  const some = findings.filter(({ length }) => length > 0);
  return some.find(({ length }) => length === 1) ?? some[0] ?? [];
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
