import type { Mask } from '@/server/store/masking';
import { MASK } from '@/server/store/redaction';

/** Room for a private key. A pattern much longer than this would not compile. */
export const LONGEST_PHRASE = 4096;

/** Excerpts and tails of output cut a phrase short. A piece of this length still counts as it. */
const SHORTEST_PIECE = 16;

/** JSON inside a prompt inside JSON doubles a backslash each time. */
const ESCAPE = String.raw`\\{1,8}`;
const SPACE = String.raw`\s|${ESCAPE}[nrt]`;
const WORD_GAP = `(?:${SPACE}){1,200}`;
/** A quotation or a diff puts its mark before each line. */
const LINE_GAP = `(?:${SPACE}|[>+-]){1,200}`;

/** Masks each phrase as it is, escaped for JSON or a prompt, wrapped anew, or cut short. */
export function maskOf(phrases: Iterable<string>): Mask {
  const masks = [...new Set(phrases)].sort((a, b) => b.length - a.length).map(maskOfOne);
  return (words) => masks.reduce((masked, mask) => mask(masked), words);
}

function maskOfOne(phrase: string): Mask {
  // An earlier mask is matched first, and so left as it is, even if the phrase is "red".
  const pattern = new RegExp(String.raw`\[redacted\]|${patternOf(phrase)}`, 'g');
  return (words) => maskEnding(maskOpenings(words.replace(pattern, MASK), phrase), phrase);
}

function patternOf(phrase: string): string {
  return phrase.replaceAll(/\s+|\\+|[^]/g, (part) => {
    if (/^\s/.test(part)) return part.includes('\n') ? LINE_GAP : WORD_GAP;
    if (part.startsWith('\\')) return String.raw`\\{${part.length},${part.length * 8}}`;
    if (/\w/.test(part)) return part;

    const hex = part.charCodeAt(0).toString(16).padStart(4, '0');
    const plain = /["/]/.test(part) ? `(?:${ESCAPE})?${part}` : String.raw`\u${hex}`;
    return `(?:${plain}|${ESCAPE}u(?:${hex}|${hex.toUpperCase()}))`;
  });
}

/** The phrase's opening, where a text, a quoted excerpt or an ellipsis breaks it off. */
function maskOpenings(words: string, phrase: string): string {
  if (phrase.length <= SHORTEST_PIECE) return words;

  const [opening, rest] = [phrase.slice(0, SHORTEST_PIECE), phrase.slice(SHORTEST_PIECE)];
  const [before = '', ...others] = words.split(opening);

  const masked = others.map((after) => {
    let shared = 0;
    while (shared < rest.length && after[shared] === rest[shared]) shared += 1;
    const isCut = /^(?:$|…|\\*")/.test(after.slice(shared, shared + 9));
    return isCut ? MASK + after.slice(shared) : opening + after;
  });
  return before + masked.join('');
}

/** The phrase's ending, where a text begins with it. */
function maskEnding(words: string, phrase: string): string {
  if (words.length < SHORTEST_PIECE) return words;

  const from = phrase.indexOf(words.slice(0, SHORTEST_PIECE));
  const isCut = from > 0 && words.startsWith(phrase.slice(from));
  return isCut ? MASK + words.slice(phrase.length - from) : words;
}
