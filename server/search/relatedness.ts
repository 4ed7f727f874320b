import { isEveryday } from './everyday-words';
import { isTelling, type Keyword } from './keywords';
import type { Term } from './terms';
import { stemsOf } from './words';

/** One text of an earlier decision. */
interface Wording {
  /** Each with a space on both sides. */
  stems: string;
  words: number;
}

/** How much a decision must share with a problem's title, or with its context. Parts of each add up. */
export interface Floor {
  title: number;
  context: number;
  /** The title has only everyday words, so they are its subject. */
  isPlain: boolean;
}

const CHARACTERS_COMPARED = 12_000;

// A shared word weighs 1, unless one of these applies.
/** A long text has many words by chance, so one that is rarer in it than this counts for less. */
const ONCE_IN_WORDS = 40;
const SAID_ONCE_WEIGHT = 0.8;
const TITLE_WEIGHT = 2.7;
const COMMON_WEIGHT = 0.2;

/** More than one everyday word, and never more than one word that a decision dwells on. */
const OF_TITLE = { share: 0.2, least: 0.25, most: 1 };
/** More than one word of a decision's title, and never more than two. */
const OF_CONTEXT = { perRoot: 0.75, least: 3, most: 5 };

/**
 * The more a problem says, the more it shares by chance. Words that the ledger lacks count here
 * too: they are the best sign that the subject is a new one.
 */
export function floorFor(title: Term[], context: Term[]): Floor {
  const words = title.filter(isTelling);
  const everyday = words.filter(isEveryday).length;
  const weight = words.length - everyday + everyday * COMMON_WEIGHT;

  return {
    title: within(OF_TITLE, weight * OF_TITLE.share),
    context: within(OF_CONTEXT, Math.sqrt(context.filter(isTelling).length) * OF_CONTEXT.perRoot),
    isPlain: everyday === words.length,
  };
}

/**
 * A search shows its best hit however poor that is. A precedent comes unasked, so it must share
 * enough to be about the same thing. This never changes their order.
 */
export function isRelated(
  keywords: Keyword[],
  floor: Floor,
  texts: { title: string; body: string }[],
): boolean {
  const titles = texts.map(({ title }) => wordingOf(title));
  const bodies = texts.map(({ body }) => wordingOf(body));
  let reached = 0;

  for (const keyword of keywords) {
    const isOrdinary = keyword.spellings.some(isEveryday);
    const mayBeSubject = !isOrdinary || (keyword.inTitle && floor.isPlain);
    const weight = Math.max(
      0,
      ...titles.map((each) => weightIn(each, keyword, 1) * (mayBeSubject ? TITLE_WEIGHT : 1)),
      ...bodies.map((each) => weightIn(each, keyword, SAID_ONCE_WEIGHT)),
    );
    const shared = isOrdinary || keyword.isCommon ? weight * COMMON_WEIGHT : weight;
    reached += shared / (keyword.inTitle ? floor.title : floor.context);
  }
  return reached >= 1;
}

function within({ least, most }: { least: number; most: number }, value: number): number {
  return Math.min(most, Math.max(least, value));
}

function wordingOf(text: string): Wording {
  const stems = stemsOf(text.slice(0, CHARACTERS_COMPARED));
  return { stems: ` ${stems.join(' ')} `, words: stems.length };
}

function weightIn({ stems, words }: Wording, { spellings }: Keyword, ifOnce: number): number {
  const times = Math.max(
    ...spellings.map((each) => stems.split(` ${each.stems.join(' ')} `).length - 1),
  );
  return (
    times && (times === 1 ? ifOnce : 1) * Math.min(1, Math.sqrt((times * ONCE_IN_WORDS) / words))
  );
}
