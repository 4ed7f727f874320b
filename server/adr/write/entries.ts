import { predecessorsOf, successorsOf } from '@/server/memory/chain';
import { summaryOf } from '@/server/memory/find';
import { contestedUids } from '@/server/problems/contested';
import type { DecisionRecord } from '@/server/store/generated/client';
import { sha256 } from '@/server/store/hashes';
import type { Rows } from '@/server/store/rows';
import { inline, oneLine } from './markdown';
import type { AdrEntry, Neighbour } from './render';

/** Raise it when `madrBody` tells a decision differently, so that exports write their files anew. */
const LAYOUT = 1;

const DECIDED = { kind: 'problem', status: { in: ['active', 'superseded'] } };

/** Approved decisions, oldest first. All of them, unless `problemIds` names some. */
export function decidedRecords(db: Rows, problemIds?: number[]): Promise<DecisionRecord[]> {
  return db.decisionRecord.findMany({
    where: { ...DECIDED, ...(problemIds && { number: { in: problemIds } }) },
    orderBy: [{ date: 'asc' }, { number: 'asc' }],
  });
}

/** Makes a function that gives the part of a decision's ADR which is cheap to know. */
export async function entryMaker(db: Rows): Promise<(row: DecisionRecord) => Promise<AdrEntry>> {
  const contested = await contestedUids(db);

  return async (row) => ({
    uid: row.uid,
    problemId: row.number,
    title: oneLine(row.text),
    basis: await basisOf(db, row),
    contested: contested.has(row.uid),
    superseded: row.status === 'superseded',
    supersedes: (await predecessorsOf(db, row)).map(neighbourOf),
    supersededBy: (await successorsOf(db, row)).map(neighbourOf),
  });
}

/** A decision is told as it was approved. Only a merge of earlier events or a redaction changes that. */
async function basisOf(db: Rows, { eventId }: DecisionRecord): Promise<string> {
  const events = await db.$queryRaw<{ id: string }[]>`
    SELECT event.id FROM Event approval JOIN Event event ON event.stream = approval.stream
    WHERE approval.id = ${eventId}
      AND ((event.depth < approval.depth AND event.applied) OR event.type = 'text.redacted')
    ORDER BY event.id`;
  return sha256([LAYOUT, eventId, ...events.map(({ id }) => id)].join()).slice(0, 12);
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
