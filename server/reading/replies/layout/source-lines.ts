import { TooMuchToRead } from './line';

const MOST_LINES = 12_000;
export const LONGEST_LINE = 8000;

const THOUGHTS_START =
  /^\s*(?:<(?:think|thinking|thoughts?|scratchpad)>|(?:<details>)?<summary>\W*(?:thinking|thoughts?(?: process| for [\w ]+)?)\W*<|thinking(?:\.{3})?$)/i;
const THOUGHTS_END =
  /<\/(?:think|thinking|thoughts?|scratchpad)>|<\/details>|^\.{3}done thinking\.$|^codex$/i;
const THOUGHTS_END_ALONE = /^(?!\W*\[[\w.-]+\]|NEW\b).*(?<!`)<\/think(?:ing)?>\s*$/i;
// eslint-disable-next-line no-control-regex -- a terminal's colour codes start with ESC
const INVISIBLE = /\u001b\[[\d;]*m|[\u00ad\u200b\u200e\u200f\u2060\ufeff]/g;
const BULLET = /^( {0,20})[•◦▪●‣–—]\s/;

/** The reply's lines with even spacing and the model's thinking blanked, so numbers still hold. */
export function evenedOut(written: string[]): string[] {
  if (written.length > MOST_LINES) throw new TooMuchToRead(`it has more than ${MOST_LINES} lines`);
  return withoutThoughts(written.map(evenOut));
}

function evenOut(line: string): string {
  return line
    .slice(0, LONGEST_LINE)
    .replace(INVISIBLE, '')
    .replace(/[^\S\t ]/g, ' ')
    .replace(BULLET, '$1- ')
    .trimEnd();
}

/** Thinking that never ends may have swallowed the answer, so it stays, as a quotation. */
function withoutThoughts(lines: string[]): string[] {
  const kept = [...lines];
  let start: number | null = null;
  let blankedUpTo = 0;

  for (const [index, line] of lines.entries()) {
    if (THOUGHTS_START.test(line)) start ??= index;

    // Some models are started inside the block, so only its end is printed.
    const end = (start === null ? THOUGHTS_END_ALONE : THOUGHTS_END).exec(line);
    if (!end) continue;

    kept.fill('', start ?? blankedUpTo, index);
    kept[index] = line.slice(end.index + end[0].length);
    blankedUpTo = index + 1;
    start = null;
  }
  const unended = start !== null && lines[start]?.includes('<') ? start : Infinity;
  return kept.map((line, index) => (index >= unended ? `> ${line}` : line));
}
