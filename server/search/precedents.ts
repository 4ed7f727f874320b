import { currentOf } from '@/server/memory/chain';
import { RECORD_STATUSES, type Voice } from '@/server/memory/types';
import type { DecisionRecord } from '@/server/store/generated/client';
import type { Rows } from '@/server/store/rows';
import { keywordsOf, type Keyword } from './keywords';
import { anyKeyword, rank } from './ranking';
import { floorFor, isRelated, type Floor } from './relatedness';
import { termsOfProse } from './terms';

export interface Draft {
  title: string;
  context: string;
}

const CANDIDATES = 12;
const SHARE_OF_BEST = 0.3;

/** Testimony is ranked apart and comes last, so that agents cannot crowd out a decision. */
const VOICES: Voice[][] = [['person', 'imported'], ['agent']];

/**
 * The decisions most related to a problem, in the order of a search, and none if none is. One that
 * has been superseded is found by its own words, and stands for its current successor.
 */
export async function findPrecedents(
  db: Rows,
  { title, context }: Draft,
  { limit, except = [] }: { limit: number; except?: string[] },
): Promise<DecisionRecord[]> {
  const [ofTitle, ofContext] = [termsOfProse(title), termsOfProse(context)];
  const keywords = await keywordsOf(db, ofTitle, ofContext);
  if (keywords.length === 0) return [];
  const floor = floorFor(ofTitle, ofContext);

  const precedents = new Map<string, DecisionRecord>();
  for (const voices of VOICES) {
    if (precedents.size >= limit) break;

    for (const uid of await closest(db, keywords, floor, voices, except)) {
      const row = await db.decisionRecord.findUniqueOrThrow({ where: { uid } });
      const standing = (await currentOf(db, row)) ?? row;
      if (!except.includes(standing.uid)) precedents.set(standing.uid, standing);
    }
  }
  return [...precedents.values()].slice(0, limit);
}

async function closest(
  db: Rows,
  keywords: Keyword[],
  floor: Floor,
  voices: Voice[],
  except: string[],
): Promise<string[]> {
  const limit = CANDIDATES + except.length;
  const found = await rank(db, anyKeyword(keywords), { statuses: RECORD_STATUSES, voices, limit });
  const others = found
    .filter(({ subjectUid }) => !except.includes(subjectUid))
    .slice(0, CANDIDATES);
  const documents = await db.searchDocument.findMany({
    where: { rowKey: { in: others.flatMap(({ rowKeys }) => rowKeys) }, kind: { not: 'reply' } },
    select: { subjectUid: true, title: true, body: true },
  });

  const related = others.filter(({ subjectUid }) =>
    isRelated(
      keywords,
      floor,
      documents.filter((document) => document.subjectUid === subjectUid),
    ),
  );
  const least = (related[0]?.score ?? 0) * SHARE_OF_BEST;
  return related.filter(({ score }) => score >= least).map(({ subjectUid }) => subjectUid);
}
