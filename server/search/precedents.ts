import { groupBy } from '@/machines/group-by';
import { currentOf } from '@/server/memory/chain';
import { RECORD_STATUSES, type Voice } from '@/server/memory/types';
import type { Db } from '@/server/store/db';
import type { DecisionRecord } from '@/server/store/generated/client';
import { keywordsOf, type Draft, type Keyword } from './keywords';
import { bestMatches, type Match } from './matches';
import { relatedness, wordingsOf, type Wording } from './relatedness';
import { anyOf } from './terms';

const CANDIDATES = 25;
const SHARE_OF_BEST = 0.4;

interface Scored {
  row: DecisionRecord;
  score: number;
}

/**
 * The decisions most related to a problem, best first, and none if none is. One that has been
 * superseded is found by its own words, and stands for its current successor.
 */
export async function findPrecedents(
  db: Db,
  draft: Draft,
  { limit, except = [] }: { limit: number; except?: string[] },
): Promise<DecisionRecord[]> {
  const keywords = await keywordsOf(db, draft);
  if (keywords.length === 0) return [];

  const wordings = await candidatesFor(db, keywords);
  const rows = await db.decisionRecord.findMany({
    where: { uid: { in: [...wordings.keys()], notIn: except } },
    orderBy: [{ createdAt: 'desc' }, { uid: 'asc' }],
  });
  const scored = rows
    .map((row) => ({ row, score: relatedness(keywords, wordings.get(row.uid) ?? []) }))
    .sort((a, b) => b.score - a.score);

  const precedents = new Map<string, DecisionRecord>();
  for (const row of [...closest(scored, false), ...closest(scored, true)]) {
    if (precedents.size === limit) break;

    const standing = (await currentOf(db, row)) ?? row;
    if (!except.includes(standing.uid)) precedents.set(standing.uid, standing);
  }
  return [...precedents.values()];
}

/** Testimony is weighed apart and comes last, so that agents cannot crowd out a decision. */
function closest(scored: Scored[], isTestimony: boolean): DecisionRecord[] {
  const own = scored.filter(({ row }) => (row.voice === 'agent') === isTestimony);
  const floor = (own[0]?.score ?? 0) * SHARE_OF_BEST;
  return own.filter(({ score }) => score > floor).map(({ row }) => row);
}

async function candidatesFor(db: Db, keywords: Keyword[]): Promise<Map<string, Wording[]>> {
  // Common words would have most of the ledger ranked, to no effect beside a rare one.
  const rare = keywords.filter(({ isCommon }) => !isCommon);
  const asked = rare.length > 0 ? rare : keywords;
  // BM25 adds up the terms, so naming one twice doubles its weight.
  const expression = anyOf([...asked, ...asked.filter(({ inTitle }) => inTitle)]);

  const among = (...voices: Voice[]): Promise<Match[]> =>
    bestMatches(db, expression, { statuses: RECORD_STATUSES, voices }, CANDIDATES);
  const matches = [...(await among('person', 'imported')), ...(await among('agent'))];

  const documents = await db.searchDocument.findMany({
    where: { rowKey: { in: matches.map(({ rowKey }) => rowKey) }, kind: { not: 'reply' } },
    select: { subjectUid: true, title: true, body: true },
  });
  const bySubject = groupBy(documents, ({ subjectUid }) => subjectUid);
  return new Map([...bySubject].map(([uid, own]) => [uid, own.flatMap(wordingsOf)]));
}
