import type { Rows } from '@/server/store/rows';
import { hitsOf, type Found, type Hit } from './hits';
import { keywordsOf } from './keywords';
import type { Filter } from './matches';
import { anyKeyword, rank } from './ranking';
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
  expression: string;
  /** What to mark in the hits. */
  terms: Term[];
  partial: boolean;
}

const MOST_TERMS = 16;

/** One hit for each problem or record, best first. */
export async function search(db: Rows, request: Search): Promise<SearchResult> {
  const { query, limit } = request;

  const named = await subjectNamed(db, query);
  if (named) return { hits: await hitsOf(db, [named], []), partial: false, more: false };

  for await (const { expression, terms, partial } of attemptsFor(db, request)) {
    const found = await rank(db, expression, request);
    if (found.length === 0) continue;

    const hits = await hitsOf(db, found.slice(0, limit), terms);
    return { hits, partial, more: found.length > limit };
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
async function* attemptsFor(db: Rows, { query, typing }: Search): AsyncGenerator<Attempt> {
  const typed = termsOf(query);
  const meaningful = typed.filter(isMeaningful);
  const terms = (meaningful.length > 0 ? meaningful : typed).slice(0, MOST_TERMS);
  if (terms.length === 0) return;

  const isLast = (term: Term): boolean => term === typed.at(-1);
  const asTyped = terms.map((term) =>
    typing && isLast(term) ? readingsOfUnfinished(term) : [term],
  );
  const asStarts = terms.map((term) =>
    isLast(term) ? readingsOfUnfinished(term) : [asPrefix(term)],
  );
  yield allOf(asTyped);
  yield allOf(asStarts);

  const keywords = await keywordsOf(db, typed);
  const spellings = keywords.flatMap((keyword) => keyword.spellings);
  if (keywords.length > 0)
    yield { expression: anyKeyword(keywords), terms: spellings, partial: true };
  // Keywords leave out everyday words and unfinished ones, which may be all that matches.
  if (terms.length > 1)
    yield { expression: anyOf(asTyped.flat()), terms: asTyped.flat(), partial: true };
}

/** For each word, any of its readings will do. */
function allOf(words: Term[][]): Attempt {
  const expression = words.map((readings) => `(${anyOf(readings)})`).join(' AND ');
  return { expression, terms: words.flat(), partial: false };
}
