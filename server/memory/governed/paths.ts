import { existsSync } from 'node:fs';
import nodePath from 'node:path';
import { groupBy } from '@/machines/group-by';
import type { Project } from '@/server/config/project';
import type { Rows } from '@/server/store/rows';
import { requireRecord } from '../find';
import { withInherited } from './claims';
import { codeFolderOf } from './code-folder';
import { rowsOfLine } from './inherited';
import { firstGovernedAt, movesSince } from './moves/history';
import { isGlob } from './patterns';
import { GROUNDS, type Ground } from './types';
import { GROUND_WORDS } from './wording';

interface GovernedEntry {
  /** As it is called now. */
  path: string;
  /** The name that the decision has for it. */
  recordedAs: string;
  grounds: Ground[];
  isGone: boolean;
  /** The above in words, such as "built, quoted, was lib/pool.js". */
  note: string;
}

/** What a record governs, and the paths that the person has taken out of that. */
export async function pathsOfRecord(
  db: Rows,
  project: Project,
  id: string,
): Promise<{ governed: GovernedEntry[]; removed: string[] }> {
  const { uid } = await requireRecord(db, id);
  const rows = await rowsOfLine(db, uid);
  if (rows.length === 0) return { governed: [], removed: [] };

  const folder = codeFolderOf(project);
  const moves = await movesSince(project, folder, await firstGovernedAt(db));
  const placed = rows.map((row) => {
    return { ...row, at: moves.follow(row.path, row.since).path, byLines: false, distance: 0 };
  });
  const isOwn = ({ recordUid }: { recordUid: string }): boolean => recordUid === uid;
  const removals = placed.filter(isOwn).filter(({ ground }) => ground === 'removed');
  const standing = (await withInherited(db, placed)).filter(isOwn);

  const governed = [...groupBy(standing, ({ at }) => at)].map(([path, own]) => ({
    path,
    recordedAs: own[0].path,
    grounds: GROUNDS.filter((ground) => own.some((row) => row.ground === ground)),
    isGone: !isGlob(path) && !existsSync(nodePath.join(folder, path)),
  }));
  return {
    governed: governed.map((entry) => ({ ...entry, note: describeEntry(entry) })),
    removed: removals.map(({ path }) => path),
  };
}

function describeEntry({ path, recordedAs, grounds, isGone }: Omit<GovernedEntry, 'note'>): string {
  return [
    ...grounds.map((ground) => GROUND_WORDS[ground]),
    ...(recordedAs === path ? [] : [`was ${recordedAs}`]),
    ...(isGone ? ['does not exist'] : []),
  ].join(', ');
}
