import type { Keyword } from './keywords';
import { stemsOf } from './words';

/** One text of an earlier decision. */
interface Wording {
  /** Each with a space on both sides. */
  stems: string;
  words: number;
  /** What it means that a word is in this text. */
  weight: number;
}

const CHARACTERS_COMPARED = 12_000;
/** A long text has many words by chance, so one that is rarer in it than this counts for less. */
const ONCE_IN_WORDS = 40;
/** One word of the problem's title, or three of its context. */
const POINTS_NEEDED = 3;
/** A word of the context that is in the decision's title needs only one other. */
const TITLE_WEIGHT = 2.7;

/**
 * A search shows its best hit however poor that is. A precedent comes unasked, so it must share
 * enough to be about the same thing. This never changes their order.
 */
export function isRelated(keywords: Keyword[], texts: { title: string; body: string }[]): boolean {
  const wordings = texts.flatMap(({ title, body }) => [
    wordingOf(title, TITLE_WEIGHT),
    wordingOf(body, 1),
  ]);
  let points = 0;

  for (const keyword of keywords) {
    const weight = Math.max(0, ...wordings.map((wording) => weightIn(wording, keyword)));
    const shared = keyword.inTitle && weight > 0 ? Math.max(1, weight) * POINTS_NEEDED : weight;
    points += keyword.isCommon ? shared / 2 : shared;
  }
  return points >= POINTS_NEEDED;
}

function wordingOf(text: string, weight: number): Wording {
  const stems = stemsOf(text.slice(0, CHARACTERS_COMPARED));
  return { stems: ` ${stems.join(' ')} `, words: stems.length, weight };
}

function weightIn({ stems, words, weight }: Wording, { spellings }: Keyword): number {
  const times = Math.max(
    ...spellings.map((each) => stems.split(` ${each.stems.join(' ')} `).length - 1),
  );
  return times && weight * Math.min(1, Math.sqrt((times * ONCE_IN_WORDS) / words));
}
