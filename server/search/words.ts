import { stemmer } from 'stemmer';
import { EMOJI, foldText, SIGNED_NAME, UNSPACED } from './fold-text';

export interface Word {
  start: number;
  end: number;
  /** The same for all the spellings that the index takes for one word. */
  stem: string;
}

/** A letter or digit of a script that puts spaces between words. */
export const SPACED_LETTER = `[[\\p{L}\\p{N}\\p{M}\\u00ad\\u200c\\u200d]--[${UNSPACED}\\ufe0f]]`;

const WORD = new RegExp(`${SIGNED_NAME}|[${EMOJI}${UNSPACED}]|${SPACED_LETTER}{1,200}`, 'gv');

/** Stemming is most of the cost of a snippet, and words repeat. */
const knownStems = new Map<string, string>();
const MOST_KNOWN_STEMS = 50_000;

/** Reads a text as the index does, but keeps each word's place in the text as it was written. */
export function* wordsOf(text: string): Generator<Word> {
  for (const { 0: written, index: start } of text.matchAll(WORD)) {
    yield { start, end: start + written.length, stem: stemOf(written) };
  }
}

export function stemsOf(text: string): string[] {
  return Array.from(wordsOf(text), ({ stem }) => stem);
}

/** Whether a stem is one of these words'. They are stemmed when first asked, not at every start. */
export function stemList(words: string): (stems: string[]) => boolean {
  let listed: Set<string> | undefined;
  return (stems) => (listed ??= new Set(stemsOf(words))).has(stems.join(' '));
}

function stemOf(written: string): string {
  const known = knownStems.get(written);
  if (known !== undefined) return known;

  // A copy, because a slice would keep alive the whole text that it was cut from.
  const word = Buffer.from(written).toString();
  const stem = stemmer(foldText(word).trim());
  if (knownStems.size >= MOST_KNOWN_STEMS) knownStems.clear();
  knownStems.set(word, stem);
  return stem;
}
