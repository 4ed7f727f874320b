/** These scripts put no space between words, or join particles to them. */
const UNSPACED = ['Han', 'Hiragana', 'Katakana', 'Hangul', 'Thai', 'Lao', 'Khmer', 'Myanmar']
  .map((script) => `\\p{scx=${script}}`)
  .join('');

const WORD = /[\p{L}\p{Nd}][\p{L}\p{Nd}\p{M}]*/gu;
const RUN = new RegExp(`(?<unspaced>[${UNSPACED}]+)|[^${UNSPACED}]+`, 'gu');
const ASCII = /^\p{ASCII}*$/u;

/**
 * Lower-cased runs of letters and digits, in any script. Text without spaces gives each pair of
 * neighbouring characters, and with `singles` each character too, for a query of one character.
 */
export function tokensOf(text: string, { singles = false } = {}): Set<string> {
  if (ASCII.test(text)) return new Set(text.toLowerCase().match(/[a-z0-9]+/g));

  const tokens = new Set<string>();
  for (const [word] of text.matchAll(WORD)) {
    for (const { 0: run, groups } of word.normalize('NFKC').toLowerCase().matchAll(RUN)) {
      for (const token of groups?.unspaced ? piecesOf(run, singles) : [run]) tokens.add(token);
    }
  }
  return tokens;
}

/** How many of a query's tokens a text has. */
export function countFound(wanted: string[], text: string): number {
  // Most texts have none, which for plain ones is seen without cutting them up.
  const plain = ASCII.test(text) ? text.toLowerCase() : null;
  if (plain !== null && !wanted.some((token) => plain.includes(token))) return 0;

  const tokens = tokensOf(text, { singles: true });
  return wanted.filter((token) => tokens.has(token)).length;
}

function piecesOf(run: string, singles: boolean): string[] {
  const characters = Array.from(run);
  const pairs = characters.slice(1).map((character, index) => `${characters[index]}${character}`);
  return singles || pairs.length === 0 ? [...pairs, ...characters] : pairs;
}
