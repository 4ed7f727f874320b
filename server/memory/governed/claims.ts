import { existsSync } from 'node:fs';
import nodePath from 'node:path';
import { groupBy } from '@/machines/group-by';
import { isFolder } from '@/server/folders';
import type { GovernedPath } from '@/server/store/generated/client';
import type { Rows } from '@/server/store/rows';
import { STANDING_STATUSES } from '../types';
import { takersOf } from './inherited';
import type { Moves } from './moves/move';
import { covers, depthOf, isGlob, isUnder, withFoldersAbove } from './patterns';

/** A row that bears on a path. */
export interface Claim extends GovernedPath {
  /** Where it bears: the path that was asked about, or something in that folder. */
  at: string;
  /** Only lines have come there from the row's file, and perhaps not the decision's. */
  byLines: boolean;
  /** How many folders lie between the row and the path that was asked about. */
  distance: number;
  /** If it is inherited: the claim of the decision that first had it. */
  source?: Claim;
}

export interface Tree {
  folder: string;
  moves: Moves;
}

const CLAIMING = JSON.stringify([...STANDING_STATUSES, 'superseded']);

/** The claims on a file or a folder, less those that the person has removed. Not all who have one stand. */
export async function claimsOn(db: Rows, tree: Tree, path: string): Promise<Claim[]> {
  const location = nodePath.join(tree.folder, path);
  const mayBeFolder = isFolder(location) || !existsSync(location);
  const arrivals = mayBeFolder ? tree.moves.destinations().filter((to) => isUnder(path, to)) : [];

  const claims = mayBeFolder ? [await claimsWithin(db, tree, path)] : [];
  for (const file of new Set([path, ...arrivals])) {
    const below = depthOf(file) - depthOf(path);
    const found = await claimsOnFile(db, tree, file);
    claims.push(found.map((claim) => ({ ...claim, distance: claim.distance + below })));
  }

  return withInherited(db, claims.flat());
}

/** What the removals leave of these claims, and the same for each successor, whose own removals count too. */
export async function withInherited(db: Rows, claims: Claim[]): Promise<Claim[]> {
  const byRecord = groupBy(claims, ({ recordUid }) => recordUid);
  const all = [...byRecord.values()].flatMap(lessRemovals);
  const takers = new Map<string, string[]>();
  const handed = new Set<string>();

  for (const claim of all) {
    const uids = takers.get(claim.recordUid) ?? (await takersOf(db, claim.recordUid));
    takers.set(claim.recordUid, uids);
    const source = claim.source ?? claim;
    for (const recordUid of uids) {
      // Imported links can form a circle. Moved lines are checked against the decision that had them.
      const key = JSON.stringify([recordUid, claim.path, claim.at, claim.byLines && source]);
      if (handed.has(key)) continue;
      handed.add(key);

      const removals = byRecord.get(recordUid)?.filter(({ ground }) => ground === 'removed') ?? [];
      all.push(
        ...lessRemovals([{ ...claim, recordUid, ground: 'inherited', source }, ...removals]),
      );
    }
  }
  return all;
}

/** Of one decision's claims, those that its removals leave. */
export function lessRemovals<Own extends Pick<Claim, 'path' | 'ground' | 'base' | 'at'>>(
  own: Own[],
): Own[] {
  const removals = own.filter(({ ground }) => ground === 'removed');
  return own.filter((claim) => !removals.some((removal) => overrides(removal, claim)));
}

/** A removal takes away all that it covers, except what the person added more narrowly. */
function overrides(
  removal: Pick<Claim, 'path' | 'base' | 'at'>,
  claim: Pick<Claim, 'ground' | 'base' | 'at'>,
): boolean {
  if (removal.path === claim.at) return true;
  if (claim.ground === 'added' && depthOf(claim.base) > depthOf(removal.base)) return false;
  return removal.at === claim.at || covers(removal.path, claim.at);
}

async function claimsOnFile(db: Rows, tree: Tree, at: string): Promise<Claim[]> {
  const origins = tree.moves.originsOf(at);
  const bases = JSON.stringify([...new Set(origins.flatMap(withFoldersAbove))]);
  const rows = await db.$queryRaw<GovernedPath[]>`
    SELECT governed.* FROM GovernedPath governed
    CROSS JOIN DecisionRecord record ON record.uid = governed.recordUid
    WHERE governed.base IN (SELECT value FROM json_each(${bases}))
      AND record.status IN (SELECT value FROM json_each(${CLAIMING}))`;
  const location = nodePath.join(tree.folder, at);
  const [isThere, holdsFiles] = [existsSync(location), isFolder(location)];

  return rows.flatMap((row) =>
    origins.flatMap((origin): Claim[] => {
      // `src/**` leaves out `src` itself.
      const reaches = holdsFiles && (row.base === origin || covers(row.path, `${origin}/*`));
      if (!reaches && !covers(row.path, origin)) return [];

      const distance = depthOf(origin) - depthOf(row.base);
      const now = tree.moves.follow(origin, row.since);
      // A name that is no longer in use still means the file that had it.
      const isByName = origin === at && (row.path !== at || !isThere);
      if (isByName || now.path === at) return [{ ...row, at, byLines: false, distance }];

      const hasLines = row.ground === 'built' || row.ground === 'quoted';
      return hasLines && now.others.includes(at) ? [{ ...row, at, byLines: true, distance }] : [];
    }),
  );
}

async function claimsWithin(db: Rows, tree: Tree, folder: string): Promise<Claim[]> {
  // `0` is the character after `/`.
  const [from, to] = folder === '' ? ['', '\u{10FFFF}'] : [`${folder}/`, `${folder}0`];
  const rows = await db.$queryRaw<GovernedPath[]>`
    SELECT governed.* FROM GovernedPath governed
    CROSS JOIN DecisionRecord record ON record.uid = governed.recordUid
    WHERE governed.base > ${from} AND governed.base < ${to}
      AND record.status IN (SELECT value FROM json_each(${CLAIMING}))`;
  const isThere = existsSync(nodePath.join(tree.folder, folder));

  return rows.flatMap((row) => {
    const at = isGlob(row.path) ? row.path : tree.moves.follow(row.path, row.since).path;
    const distance = depthOf(row.base) - depthOf(folder);
    return isUnder(folder, at) || !isThere ? [{ ...row, at, byLines: false, distance }] : [];
  });
}
