import { linesOf } from './project-file';

/** A file's text with its spacing evened out, and the offset at which each line starts in it. */
export interface SearchableText {
  text: string;
  lineStarts: number[];
}

export interface LineSpan {
  from: number;
  to: number;
}

const GUTTER = /^\s*L?\d+(?:\s*[|:│→]|\t| {2}|$)/;
const ELISION =
  /^[ \t]*(?:\/\/|#)[ \t]*(?:\.{3}|…)[ \t]*$|\/\* ?(?:\.{3}|…) ?\*\/|\[(?:\.{3}|…)\]|\.{3}|…/m;
const WRAPPED = /^(?:```.*\n([^]*)\n```|`+([^`][^]*?)`{1,3}|["“]([^]*)["”])$/;
const WORD_CHARACTER = /[\p{L}\p{N}_]/u;
/** Pieces further apart than this are separate quotes, and joining them could say anything. */
const MOST_ELIDED_LINES = 60;
const MOST_ELIDED_CHARACTERS = 5000;
const MOST_OCCURRENCES = 5000;
/** In a file that repeats itself, a long quote nearly matches everywhere. */
const MOST_COMPARED = 20_000_000;
const MOST_PIECES = 100;

export function searchable(content: string): SearchableText {
  const lineStarts: number[] = [];
  let text = '';
  let last = '';

  for (const line of linesOf(content)) {
    const squeezed = squeeze(line);
    if (isWordAt(last, last.length - 1) && isWordAt(squeezed, 0)) text += ' ';
    lineStarts.push(text.length);
    text += squeezed;
    last = squeezed || last;
  }
  return { text, lineStarts };
}

/** A quote such as `}` or `...` is in nearly every file, so finding it proves nothing. */
export function isTrivial(quote: string): boolean {
  return !/(?:[\p{L}\p{N}][^\p{L}\p{N}]*){2}/u.test(quote);
}

/** Every place where the quote stands. It is tried as written before any decoration is removed. */
export function findQuote(file: SearchableText, quote: string): LineSpan[] {
  const forms = [...new Set(formsOf(quote))];
  const elided = forms.filter((form) => ELISION.test(form)).map((form) => form.split(ELISION));

  for (const pieces of [...forms.map((form) => [form]), ...elided]) {
    const squeezed = pieces.map(squeeze).filter((piece) => piece !== '');
    if (squeezed.length > MOST_PIECES || squeezed.every(isTrivial)) continue;

    const spans = findPieces(file, squeezed);
    if (spans.length > 0) return spans;
  }
  return [];
}

/** The code in a quote, line by line and without any decoration. */
export function quotedLines(quote: string): string[] {
  return (formsOf(quote).at(-1) ?? '').split(ELISION).flatMap(linesOf);
}

function formsOf(quote: string): string[] {
  const written = linesOf(quote.trim()).join('\n');
  const unwrapped = WRAPPED.exec(written)?.slice(1).find(Boolean) ?? written;
  return [written, unwrapped, withoutGutter(unwrapped)];
}

function findPieces(file: SearchableText, [first = '', ...rest]: string[]): LineSpan[] {
  const spans: LineSpan[] = [];
  const mostTries = Math.min(MOST_OCCURRENCES, triesFor(first + rest.join('')));

  let start = indexOfWhole(file.text, first, 0);
  for (let tried = 0; start >= 0 && tried < mostTries; tried++) {
    const end = endOfPieces(file, rest, start + first.length);
    if (end !== null) spans.push({ from: lineAt(file, start), to: lineAt(file, end - 1) });
    start = indexOfWhole(file.text, first, start + 1);
  }
  return spans;
}

function endOfPieces(file: SearchableText, pieces: string[], offset: number): number | null {
  let end = offset;
  for (const piece of pieces) {
    const lastLine = file.lineStarts[lineAt(file, end) + MOST_ELIDED_LINES] ?? Infinity;
    const reach = Math.min(lastLine, end + MOST_ELIDED_CHARACTERS);
    const start = indexOfWhole(file.text.slice(0, reach + piece.length + 1), piece, end);
    if (start < 0 || start > reach) return null;
    end = start + piece.length;
  }
  return end;
}

/** Skips matches that cut a word: `limit = 10` is not in `limit = 100`. */
function indexOfWhole(text: string, piece: string, from: number): number {
  let at = text.indexOf(piece, from);
  for (let tries = triesFor(piece); at >= 0 && tries > 0; tries--) {
    if (!cutsWord(text, at) && !cutsWord(text, at + piece.length)) return at;
    at = text.indexOf(piece, at + 1);
  }
  return -1;
}

function triesFor(piece: string): number {
  return Math.ceil(MOST_COMPARED / piece.length);
}

function cutsWord(text: string, offset: number): boolean {
  return isWordAt(text, offset - 1) && isWordAt(text, offset);
}

function isWordAt(text: string, offset: number): boolean {
  return WORD_CHARACTER.test(text.charAt(offset));
}

/** Keeps one space between words, and none beside punctuation, so reformatted code still matches. */
function squeeze(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/(?<![\p{L}\p{N}_]) | (?![\p{L}\p{N}_])/gu, '');
}

function withoutGutter(quote: string): string {
  const lines = quote.split('\n').filter((line) => line.trim() !== '');
  const numbered = lines.every((line) => GUTTER.test(line) || ELISION.test(line));
  return numbered ? lines.map((line) => line.replace(GUTTER, '')).join('\n') : quote;
}

function lineAt({ lineStarts }: SearchableText, offset: number): number {
  let low = 0;
  let high = lineStarts.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((lineStarts[middle] ?? 0) <= offset) low = middle + 1;
    else high = middle;
  }
  return low;
}
