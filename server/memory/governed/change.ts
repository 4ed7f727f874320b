import { existsSync } from 'node:fs';
import nodePath from 'node:path';
import { LedgerError } from '@/server/errors';
import type { Caller } from '@/server/problems/caller';
import { idOfRecord, requireRecord, streamOfRecord } from '../find';
import { codeFolderOf, requirePathIn } from './code-folder';
import { governedPathsChanged, type PathChange } from './events';
import { rowsOfLine } from './inherited';
import { covers, isGlob } from './patterns';

/** Matching takes time that grows with a name's length to the power of these. */
const MOST_WILDCARDS = 4;

interface PathsChange {
  id: string;
  add: string[];
  remove: string[];
  /** Takes back their removal. */
  restore: string[];
}

/**
 * Removing what was only added takes the addition back, and leaves what the decision built there.
 * If a wider path covers it too, it is taken out of that.
 * `absent` are the added paths that do not exist, which may be slips.
 */
export async function changeGovernedPaths(
  { project, store, origin }: Caller,
  { id, add, remove, restore }: PathsChange,
): Promise<{ absent: string[] }> {
  const folder = codeFolderOf(project);
  const [added = [], removed = [], restored = []] = [add, remove, restore].map((all) => [
    ...new Set(all.map((typed) => patternOf(folder, typed))),
  ]);

  await store.write(origin, async (tx) => {
    const record = await requireRecord(tx.db, id);
    // What superseded testimony governs passes to its successor, which may be the person's.
    const isOpenToAll = record.voice === 'agent' && record.status !== 'superseded';
    if (origin.authority !== 'person' && !isOpenToAll) {
      throw new LedgerError(
        'forbidden',
        `Only the person can change which code ${idOfRecord(record)} governs.`,
        'Ask them to do it on the record’s page.',
      );
    }

    const rows = await rowsOfLine(tx.db, record.uid);
    const groundsOf = (path: string): string[] =>
      rows.flatMap((row) => (row.path === path && row.recordUid === record.uid ? row.ground : []));
    const staying = [
      ...rows.flatMap(({ path, ground, recordUid }) =>
        ground === 'removed' || (recordUid === record.uid && removed.includes(path)) ? [] : path,
      ),
      ...added,
    ];
    const wasOnlyAdded = (path: string): boolean =>
      groundsOf(path).join() === 'added' && !staying.some((wider) => covers(wider, path));
    const wasRemoved = (path: string): boolean => groundsOf(path).includes('removed');
    const changes: [PathChange, string[]][] = [
      ['forgotten', [...removed.filter(wasOnlyAdded), ...restored.filter(wasRemoved)]],
      ['removed', removed.filter((path) => !wasOnlyAdded(path))],
      ['added', added],
    ];
    for (const [change, paths] of changes.filter(([, paths]) => paths.length > 0)) {
      const texts = { paths: JSON.stringify(paths) };
      const stream = streamOfRecord(record);
      await tx.append(governedPathsChanged, { stream, data: { change }, texts });
    }
  });
  return {
    absent: added.filter((path) => !isGlob(path) && !existsSync(nodePath.join(folder, path))),
  };
}

function patternOf(folder: string, typed: string): string {
  const pattern = requirePathIn(folder, typed) || '**';
  if ((pattern.match(/\*+/g) ?? []).length <= MOST_WILDCARDS) return pattern;

  const cause = `A glob can have at most ${MOST_WILDCARDS} wildcards.`;
  throw new LedgerError('invalid_input', cause, 'Write it as several, or name the folder.');
}
