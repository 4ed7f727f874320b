import { EMOJI, foldText, SIGNED_NAME, UNSPACED } from './fold-text';
import { STOP_WORDS } from './stop-words';
import { SPACED_LETTER, stemsOf } from './words';

/** A word, or words that must follow each other: `order_id`, 购物车, or a phrase in quotes. */
export interface Term {
  text: string;
  stems: string[];
  /** Its last word may go on: `migr` finds migration. */
  isPrefix: boolean;
}

/** Only the start of a long text is read, so that no query is slow. */
const CHARACTERS_READ = 4000;
const LONGEST_TERM = 200;
export const SHORTEST_PREFIX = 3;

const TERM = new RegExp(
  [
    `["“„«](?<phrase>[^"“”«»]+)["“”»]`,
    `(?<unspaced>[${UNSPACED}]+)`,
    SIGNED_NAME,
    `[${EMOJI}]`,
    `${SPACED_LETTER}+(?:[_.:\\/\\-]+${SPACED_LETTER}+)*`,
  ].join('|'),
  'gv',
);

let segmenter: Intl.Segmenter | undefined;

/** Nothing in a query is an operator, apart from a pair of quotes, so every text is a valid one. */
export function termsOf(query: string): Term[] {
  const read = query.slice(0, CHARACTERS_READ).toWellFormed().normalize('NFC');
  const texts = [...read.matchAll(TERM)].flatMap(({ 0: text, groups }) =>
    groups?.unspaced ? dictionaryWords(text) : [groups?.phrase ?? text],
  );

  const terms = texts
    .map((text) => termOf(text.slice(0, LONGEST_TERM).toWellFormed()))
    .filter(({ stems }) => stems.length > 0);
  return [...new Map(terms.map((term) => [term.stems.join(' '), term])).values()];
}

/** In prose, quotes do not ask for an exact phrase. */
export function termsOfProse(text: string): Term[] {
  return termsOf(text.replaceAll(/["“”„«»]/g, ' '));
}

export function termOf(text: string): Term {
  return { text, stems: stemsOf(text), isPrefix: false };
}

export function isMeaningful({ text }: Pick<Term, 'text'>): boolean {
  return !STOP_WORDS.has(text.toLowerCase());
}

/** A very short prefix would match a large part of the index, slowly and to no purpose. */
export function asPrefix(term: Term): Term {
  return { ...term, isPrefix: term.text.length >= SHORTEST_PREFIX };
}

/** In FTS5's query language. */
export function anyOf(terms: Term[]): string {
  return terms.map(expressionOf).join(' OR ');
}

export function expressionOf({ text, isPrefix }: Term): string {
  return `"${foldText(text).replaceAll(/["\0]/g, ' ')}"${isPrefix ? '*' : ''}`;
}

function dictionaryWords(text: string): string[] {
  segmenter ??= new Intl.Segmenter('en', { granularity: 'word' });

  const words = [...segmenter.segment(text)].filter(({ isWordLike }) => isWordLike);
  return words.map(({ segment }) => segment);
}
