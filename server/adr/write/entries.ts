import { predecessorsOf, successorsOf } from '@/server/memory/chain';
import { summaryOf } from '@/server/memory/find';
import { contestedUids } from '@/server/problems/contested';
import type { DecisionRecord } from '@/server/store/generated/client';
import type { Rows } from '@/server/store/rows';
import { basisMaker } from './basis';
import { inline, oneLine } from './markdown';
import type { AdrEntry, Neighbour } from './render';

const DECIDED = ['active', 'superseded'];

/** Approved decisions, oldest first. All of them, unless `problemIds` names some. */
export function decidedRecords(
  db: Rows,
  problemIds?: number[],
  { orLapsed = false } = {},
): Promise<DecisionRecord[]> {
  const status = { in: orLapsed ? [...DECIDED, 'undecided'] : DECIDED };
  return db.decisionRecord.findMany({
    where: { kind: 'problem', status, ...(problemIds && { number: { in: problemIds } }) },
    orderBy: [{ date: 'asc' }, { number: 'asc' }],
  });
}

/** Makes a function that gives the part of a decision's ADR which is cheap to know. */
export async function entryMaker(db: Rows): Promise<(row: DecisionRecord) => Promise<AdrEntry>> {
  const contested = await contestedUids(db);
  const basisOf = await basisMaker(db);

  return async (row) => ({
    uid: row.uid,
    problemId: row.number,
    title: oneLine(row.text),
    basis: await basisOf(row),
    contested: contested.has(row.uid),
    superseded: row.status === 'superseded',
    supersedes: (await predecessorsOf(db, row)).map(neighbourOf),
    supersededBy: (await successorsOf(db, row)).map(neighbourOf),
  });
}

function neighbourOf(row: DecisionRecord): Neighbour {
  const { label, title } = summaryOf(row);
  return {
    uid: row.uid,
    label,
    title: inline(row.kind === 'problem' ? row.text : title).replaceAll(/(?<!\\)\]/g, '\\]'),
    importedAs: row.sourceFile,
  };
}
