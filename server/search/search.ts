import { groupBy } from '@/machines/group-by';
import type { Rows } from '@/server/store/rows';
import type { DocumentKind } from './documents';
import { hitsOf, type Found, type Hit } from './hits';
import { bestMatches, type Filter, type Match } from './matches';
import { anyOf, asPrefix, isMeaningful, termsOf, type Term } from './terms';
import { readingsOfUnfinished } from './unfinished';

export interface Search extends Filter {
  query: string;
  limit: number;
  /** The last word may be unfinished. */
  typing?: boolean;
}

export interface SearchResult {
  hits: Hit[];
  /** Nothing has all the words, so these have only some of them. */
  partial: boolean;
  /** A higher limit would give more. */
  more: boolean;
}

interface Attempt {
  /** For each word, the readings of which any will do. */
  words: Term[][];
  operator: 'AND' | 'OR';
}

const MOST_TERMS = 16;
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

/** One hit for each problem or record, best first. */
export async function search(db: Rows, request: Search): Promise<SearchResult> {
  const { query, limit } = request;

  const named = await subjectNamed(db, query);
  if (named) return { hits: await hitsOf(db, [named], []), partial: false, more: false };

  for (const { words, operator } of attemptsFor(request)) {
    const expression = words.map((each) => `(${anyOf(each)})`).join(` ${operator} `);
    const found = await subjectsFor(db, expression, request);
    if (found.length === 0) continue;

    const hits = await hitsOf(db, found.slice(0, limit), words.flat());
    return { hits, partial: operator === 'OR', more: found.length > limit };
  }
  return { hits: [], partial: false, more: false };
}

/** An id, such as `d-3`, `p-12` or `#12`, finds what it names. */
async function subjectNamed(db: Rows, query: string): Promise<Found | null> {
  const [, prefix, digits] = /^(d-|p-|#)(\d{1,9})$/i.exec(query.trim()) ?? [];
  if (!prefix) return null;

  const number = Number(digits);
  const subject = /^d/i.test(prefix)
    ? await db.decisionRecord.findFirst({ where: { kind: 'light', number } })
    : await db.problem.findFirst({ where: { number, deletedWith: null } });
  return subject && { subjectUid: subject.uid, rowKeys: [] };
}

/** From the strictest reading to the loosest. The first that finds anything is the answer. */
function attemptsFor({ query, typing }: Search): Attempt[] {
  const typed = termsOf(query);
  const meaningful = typed.filter(isMeaningful);
  const terms = (meaningful.length > 0 ? meaningful : typed).slice(0, MOST_TERMS);
  if (terms.length === 0) return [];

  const isLast = (term: Term): boolean => term === typed.at(-1);
  const asTyped = terms.map((term) =>
    typing && isLast(term) ? readingsOfUnfinished(term) : [term],
  );
  const asStarts = terms.map((term) =>
    isLast(term) ? readingsOfUnfinished(term) : [asPrefix(term)],
  );
  return [
    { words: asTyped, operator: 'AND' },
    { words: asStarts, operator: 'AND' },
    ...(terms.length > 1 ? [{ words: asTyped, operator: 'OR' as const }] : []),
  ];
}

/** Looks deeper only if a few long debates have taken all the places. */
async function subjectsFor(db: Rows, expression: string, request: Search): Promise<Found[]> {
  let found: Found[] = [];

  for (const perHit of CANDIDATES_PER_HIT) {
    const wanted = request.limit * perHit;
    const matches = await bestMatches(db, expression, request, wanted);
    found = ranked(matches);
    if (found.length > request.limit || matches.length < wanted) break;
  }
  return found;
}

function ranked(matches: Match[]): Found[] {
  const weighted = matches
    .map((match) => ({ ...match, score: match.score * weightOf(match) }))
    .sort((a, b) => b.score - a.score);

  return [...groupBy(weighted, ({ subjectUid }) => subjectUid)].map(([subjectUid, own]) => ({
    subjectUid,
    rowKeys: own.slice(0, MATCHES_PER_HIT).map(({ rowKey }) => rowKey),
  }));
}

function weightOf({ kind, status }: Match): number {
  return (WEIGHTS[kind] ?? 1) * (status === 'superseded' ? SUPERSEDED_WEIGHT : 1);
}
