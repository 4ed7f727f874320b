import { groupBy } from '@/machines/group-by';
import type { Rows } from '@/server/store/rows';
import type { DocumentKind } from './documents';
import type { Keyword } from './keywords';
import { bestMatches, type Filter, type Match } from './matches';
import { anyOf } from './terms';

// The one order of problems and records, for a search and for precedents.

export interface Ranked {
  subjectUid: string;
  /** Its documents, best first. */
  rowKeys: number[];
  /** That of its best document. */
  score: number;
}

const MATCHES_PER_HIT = 3;
/** Several documents of one problem may match, and `WEIGHTS` reorders them. Tried in turn. */
const CANDIDATES_PER_HIT = [3, 30, 300];

/** What is or was decided counts for more than what was said on the way. */
const WEIGHTS: Partial<Record<DocumentKind, number>> = {
  alternative: 0.9,
  note: 0.8,
  analysis: 0.7,
  evidence: 0.7,
  reply: 0.6,
};
const SUPERSEDED_WEIGHT = 0.8;

/** Asks for texts with any of the words. */
export function anyKeyword(keywords: Keyword[]): string {
  // Common words would have most of the ledger ranked, to no effect beside a rare one.
  const rare = keywords.filter(({ isCommon }) => !isCommon);
  return anyOf((rare.length > 0 ? rare : keywords).flatMap(({ spellings }) => spellings));
}

/** Best first. Looks deeper only if a few long debates have taken all the places. */
export async function rank(
  db: Rows,
  expression: string,
  request: Filter & { limit: number },
): Promise<Ranked[]> {
  let found: Ranked[] = [];

  for (const perHit of CANDIDATES_PER_HIT) {
    const wanted = request.limit * perHit;
    const matches = await bestMatches(db, expression, request, wanted);
    found = ranked(matches);
    if (found.length > request.limit || matches.length < wanted) break;
  }
  return found;
}

function ranked(matches: Match[]): Ranked[] {
  const weighted = matches
    .map((match) => ({ ...match, score: match.score * weightOf(match) }))
    .sort((a, b) => b.score - a.score);

  return [...groupBy(weighted, ({ subjectUid }) => subjectUid)].map(([subjectUid, own]) => ({
    subjectUid,
    rowKeys: own.slice(0, MATCHES_PER_HIT).map(({ rowKey }) => rowKey),
    score: own[0]?.score ?? 0,
  }));
}

function weightOf({ kind, status }: Match): number {
  return (WEIGHTS[kind] ?? 1) * (status === 'superseded' ? SUPERSEDED_WEIGHT : 1);
}
