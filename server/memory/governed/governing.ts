import { groupBy } from '@/machines/group-by';
import type { Project } from '@/server/config/project';
import type { DecisionRecord } from '@/server/store/generated/client';
import type { Rows } from '@/server/store/rows';
import { stands, testimonyLast } from '../types';
import { claimsOn, type Claim, type Tree } from './claims';
import { codeFolderOf, pathIn } from './code-folder';
import { firstGovernedAt, movesSince, type MoveScope } from './moves/history';
import { GROUNDS, type CodePlace, type Ground } from './types';

export interface Governing {
  record: DecisionRecord;
  /** The place at which it governs: one that was asked about, or something in such a folder. */
  path: string;
  ground: Ground;
  /** The path or glob as the decision has it. It differs for a folder, and after a move. */
  recordedAs: string;
  /** If a line was asked about: the nearest run of the lines that it built or quotes. */
  lines: { from: number; to: number } | null;
}

type Ranked = Governing & { rank: number[] };

const VOICES = ['person', 'imported', 'agent'];

/**
 * The standing decisions that govern any of these files or folders, each once and nearest first, with
 * testimony last. Paths are absolute or from the working directory, and need not exist. It asks git
 * how the code has moved, so call it outside the write lock.
 */
export async function governingDecisions(
  db: Rows,
  project: Project,
  asked: (string | CodePlace)[],
  scope: Omit<MoveScope, 'paths'> = {},
): Promise<Governing[]> {
  const first = await firstGovernedAt(db);
  if (first === null) return [];

  const folder = codeFolderOf(project);
  const places = asked.flatMap((each) => {
    const place = typeof each === 'string' ? { path: each } : each;
    const path = pathIn(folder, place.path);
    return path === null ? [] : [{ ...place, path }];
  });
  if (places.length === 0) return [];

  const paths = places.map(({ path }) => path);
  const tree = { folder, moves: await movesSince(project, folder, first, { ...scope, paths }) };
  const found: Ranked[][] = [];
  for (const place of places) found.push(await governingAt(db, tree, place));

  const byRecord = groupBy(found.flat().sort(nearestFirst), ({ record }) => record.uid);
  return [...byRecord.values()].flatMap((all) =>
    all.slice(0, 1).map(({ record, path, ground, recordedAs, lines }) => {
      return { record, path, ground, recordedAs, lines };
    }),
  );
}

async function governingAt(db: Rows, tree: Tree, { path, line }: CodePlace): Promise<Ranked[]> {
  const claims = await claimsOn(db, tree, path);
  const needsCode = (claim: Claim): boolean =>
    claim.byLines || (line !== undefined && ['built', 'quoted'].includes(claim.ground));
  // Loaded late, because the hook mostly has no use for it.
  const linesOf = claims.some(needsCode) && (await import('./claimed-lines')).lineFinder(db, tree);
  const ranked: Ranked[] = [];

  for (const [uid, own] of groupBy(claims, ({ recordUid }) => recordUid)) {
    const record = await db.decisionRecord.findUniqueOrThrow({ where: { uid } });
    for (const claim of stands(record) ? own : []) {
      const runs = linesOf && needsCode(claim) ? await linesOf(claim.source ?? claim) : [];
      if (claim.byLines && runs.length === 0) continue;

      const away = ({ from, to }: { from: number; to: number }): number =>
        Math.max(0, from - (line ?? 0), (line ?? 0) - to);
      const [lines = null] =
        line === undefined || claim.source ? [] : runs.toSorted((a, b) => away(a) - away(b));
      const ground = claim.ground as Ground;
      const rank = [
        lines ? away(lines) : Number.MAX_SAFE_INTEGER,
        claim.distance,
        VOICES.indexOf(record.voice),
        GROUNDS.indexOf(ground),
        -(Date.parse(record.date ?? record.createdAt) || 0),
        -record.number,
      ];
      ranked.push({ record, path: claim.at, ground, recordedAs: claim.path, lines, rank });
    }
  }
  return ranked;
}

function nearestFirst(a: Ranked, b: Ranked): number {
  const differences = a.rank.map((value, index) => value - (b.rank[index] ?? 0));
  return testimonyLast(a.record, b.record) || (differences.find(Boolean) ?? 0);
}
