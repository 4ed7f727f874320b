import { plainLine } from '@/server/memory/plain-line';
import type { Term } from './terms';
import { wordsOf, type Word } from './words';

/** Plain text in pieces, so that no face has to trust or parse markup. */
export type Snippet = { text: string; match: boolean }[];

interface Occurrence {
  start: number;
  end: number;
  term: Term;
}

const LENGTH = 200;
/** Short, so that the match is still in view where a row shows only one narrow line. */
const LEAD = 30;
/** How much Markdown is read on each side of the match. */
const AROUND = 1000;
const HALF_CHARACTER = /\p{Cs}/gu;

/** The whole of a short text, with its matches marked. */
export function marked(text: string, terms: Term[]): Snippet {
  const snippet: Snippet = [];
  let done = 0;

  for (const { start, end } of occurrencesIn(text, terms)) {
    if (start > done) snippet.push({ text: text.slice(done, start), match: false });
    if (end > done) snippet.push({ text: text.slice(Math.max(start, done), end), match: true });
    done = Math.max(done, end);
  }
  if (done < text.length) snippet.push({ text: text.slice(done), match: false });
  return snippet;
}

/**
 * One line from the first place where most of the terms meet. FTS5's own `snippet` would show the
 * folded spelling, and takes quadratic time on a long text.
 */
export function snippetOf(text: string, terms: Term[]): Snippet {
  // The marks go before the line is cut, since half a link can no longer be told from words.
  const found = bestPlace(text, terms);
  const place = found ?? 0;
  const [from, to] = [Math.max(0, place - AROUND), place + AROUND];
  const piece = text.slice(from, to);

  const words = plainLine(piece);
  const inWords = bestPlace(words, terms);
  const isInTarget = found !== null && inWords === null;
  const line = isInTarget ? plainLine(piece, { withTargets: true }) : words;
  const inLine = (isInTarget ? bestPlace(line, terms) : inWords) ?? 0;
  return marked(excerptOf(line, inLine, from > 0, to < text.length), terms);
}

function excerptOf(line: string, place: number, goesBack: boolean, goesOn: boolean): string {
  const start = Math.max(0, Math.min(place - LEAD, line.length - LENGTH));
  const end = start + LENGTH;

  const lead = line.slice(start, place);
  const rest = line.slice(place, end);
  const excerpt =
    (start > 0 || goesBack ? `…${lead.replace(/^\S{0,20}\s+/, '')}` : lead) +
    (end < line.length || goesOn ? `${rest.replace(/\s+\S{0,20}$/, '')}…` : rest);
  return excerpt.replaceAll(HALF_CHARACTER, '');
}

function bestPlace(text: string, terms: Term[]): number | null {
  let best = { place: 0, terms: 0 };
  let nearby: Occurrence[] = [];

  for (const occurrence of occurrencesIn(text, terms)) {
    const isKept = ({ start, term }: Occurrence): boolean =>
      term !== occurrence.term && occurrence.end - start <= LENGTH - LEAD;
    nearby = [...nearby.filter(isKept), occurrence];

    if (nearby.length > best.terms) best = { place: nearby[0]?.start ?? 0, terms: nearby.length };
    if (best.terms === terms.length) break;
  }
  return best.terms > 0 ? best.place : null;
}

function* occurrencesIn(text: string, terms: Term[]): Generator<Occurrence> {
  const longest = Math.max(0, ...terms.map(({ stems }) => stems.length));
  const recent: Word[] = [];

  for (const word of wordsOf(text)) {
    if (recent.push(word) > longest) recent.shift();

    for (const term of terms) {
      const first = recent.at(-term.stems.length);
      if (first && endsWith(recent, term)) yield { start: first.start, end: word.end, term };
    }
  }
}

function endsWith(words: Word[], { stems, isPrefix }: Term): boolean {
  return stems.every((stem, index) => {
    const found = words.at(index - stems.length)?.stem;
    return isPrefix && index === stems.length - 1 ? found?.startsWith(stem) : found === stem;
  });
}
