import type { Mask } from '@/server/store/masking';
import { MASK } from '@/server/store/redaction';
import { base64Spellings, writtenSpellings, type Spelling } from './spellings';

/** Room for a private key. */
export const LONGEST_PHRASE = 4096;

/**
 * Titles, excerpts and tails of output cut a phrase short. These are the fewest characters that
 * still count as it: where a text or a quotation ends, at an ellipsis, and at one that follows the
 * start of a word.
 */
const SHORTEST_PIECE = { atEnd: 16, atEllipsis: 6, asWord: 3 };

/** Earlier releases cut a handoff's openings and a revisit's title at these, with no ellipsis. */
const UNMARKED_CUTS = [160, 500];

const ELLIPSIS = String.raw`\s{0,2}\[?…`;
const BEFORE_ELLIPSIS = new RegExp(`^${ELLIPSIS}`);

/** Masks each phrase in any of its spellings, whole or cut short. */
export function maskOf(phrases: Iterable<string>): Mask {
  return maskWith(phrases, isCutShort);
}

/** Any piece of a digest that is twice this long has one of them at a multiple of it. */
const WINDOW = 8;

/**
 * The same, with digests or salts, of which there can be one for each problem. A text is tried only
 * against those that it shares a window with, or the cost would be their number times the ledger.
 */
export function maskWithDigests(phrases: string[], digests: string[] = []): Mask {
  const own = maskOf(phrases);
  if (digests.length === 0) return own;

  const byWindow = new Map<string, Mask[]>();
  for (const digest of digests) {
    let made: Mask | undefined;
    const mask: Mask = (words) => (made ??= maskOf([digest]))(words);
    for (let at = 0; at + WINDOW <= digest.length; at++) {
      const window = digest.slice(at, at + WINDOW).toLowerCase();
      byWindow.set(window, [...(byWindow.get(window) ?? []), mask]);
    }
  }

  const windows = new RegExp(`[\\w-]{${WINDOW}}`, 'g');
  return (words) => {
    const near = new Set<Mask>();
    for (const [window] of words.matchAll(windows))
      for (const mask of byWindow.get(window.toLowerCase()) ?? []) near.add(mask);
    // Before the phrases, one of which could be part of a digest.
    return own([...near].reduce((masked, mask) => mask(masked), words));
  };
}

/** For the person's own files. The ledger has cut nothing there, so a short piece is only alike. */
export function maskOfFiles(phrases: Iterable<string>): Mask {
  return maskWith(phrases, isCutLate);
}

function maskWith(phrases: Iterable<string>, counts: (piece: Piece) => boolean): Mask {
  const longestFirst = [...new Set(phrases)].sort((a, b) => b.length - a.length);
  const masks = longestFirst.flatMap((phrase) => [
    ...writtenSpellings(phrase).map((spelling) => maskOfSpelling(spelling, counts)),
    ...base64Spellings(phrase).map((spelling) => maskOfSpelling(spelling, isCutLate)),
    (words: string) => maskEndings(words, phrase),
  ]);
  return (words) => masks.reduce((masked, mask) => mask(masked), words);
}

/** Where `steps` of a spelling's `of` were found. */
interface Piece {
  words: string;
  start: number;
  end: number;
  steps: number;
  of: number;
}

/** One pattern finds the opening, and the rest is followed a step at a time: whole, it would not compile. */
function maskOfSpelling({ steps, flags }: Spelling, counts: (piece: Piece) => boolean): Mask {
  const lookAhead = steps
    .slice(0, SHORTEST_PIECE.atEnd)
    .reduceRight(
      (rest, step, index) => (index < 2 ? step + rest : `(?:${step}${rest}|${ELLIPSIS}|$)`),
      '',
    );
  // An earlier mask is matched first, and so left as it is, even if the phrase is "red".
  const opening = new RegExp(String.raw`(\[redacted\])|${lookAhead}`, `g${flags}`);
  const patterns = new Map(
    [...new Set(steps)].map((step) => [step, new RegExp(step, `y${flags}`)]),
  );

  function follow(words: string, start: number): Piece {
    const piece = { words, start, end: start, steps: 0, of: steps.length };
    for (const step of steps) {
      const pattern = patterns.get(step) as RegExp;
      pattern.lastIndex = piece.end;
      if (!pattern.test(words)) break;
      piece.end = pattern.lastIndex;
      piece.steps += 1;
    }
    return piece;
  }

  return (words) => {
    let [masked, done] = ['', 0];
    for (let found = opening.exec(words); found; found = opening.exec(words)) {
      if (found[1]) continue;

      const piece = follow(words, found.index);
      const isPhrase = piece.steps === steps.length || counts(piece);
      if (isPhrase) [masked, done] = [masked + words.slice(done, piece.start) + MASK, piece.end];
      opening.lastIndex = isPhrase ? piece.end : piece.start + 1;
    }
    return masked + words.slice(done);
  };
}

function isCutLate({ words, end, steps }: Piece): boolean {
  const after = words.slice(end, end + 9);
  return (
    steps >= SHORTEST_PIECE.atEnd && (/^(?:$|\\*")/.test(after) || BEFORE_ELLIPSIS.test(after))
  );
}

function isCutShort(piece: Piece): boolean {
  const { words, start, end, steps, of } = piece;
  const isCut =
    BEFORE_ELLIPSIS.test(words.slice(end, end + 4)) ||
    (end === words.length && UNMARKED_CUTS.includes(end));
  const startsWord = !/[\p{L}\p{N}]/u.test(words[start - 1] ?? '');
  // Half of a PIN is too much to leave.
  const fewest = startsWord ? Math.min(SHORTEST_PIECE.asWord, of / 2) : SHORTEST_PIECE.atEllipsis;
  return isCut ? steps >= Math.min(fewest, of - 1) : isCutLate(piece);
}

/** The phrase's ending, where a text begins with it, or goes on with it after an ellipsis. */
function maskEndings(words: string, phrase: string): string {
  const lower = phrase.toLowerCase();
  const maskStart = (text: string, fewest: number): string => {
    const head = text.slice(0, fewest).toLowerCase();
    if (head.length < fewest) return text;

    for (let from = lower.indexOf(head, 1); from > 0; from = lower.indexOf(head, from + 1)) {
      const length = lower.length - from;
      if (text.slice(0, length).toLowerCase() === lower.slice(from))
        return MASK + text.slice(length);
    }
    return text;
  };

  if (!words.includes('…')) return maskStart(words, SHORTEST_PIECE.atEnd);
  return words
    .split(/(…\]?\s{0,2})/)
    .map((text, index) =>
      maskStart(text, index === 0 ? SHORTEST_PIECE.atEnd : SHORTEST_PIECE.atEllipsis),
    )
    .join('');
}
