import { TooMuchToRead } from './line';

const MOST_LINES = 12_000;
const LONGEST_LINE = 8000;

const THOUGHTS_START =
  /^\s*(?:<(?:think|thinking|thoughts?|scratchpad)>|<!--|(?:<details>)?<summary>\W*(?:think|thought)|thinking(?:\.{3})?$)/i;
const THOUGHTS_END =
  /<\/(?:think|thinking|thoughts?|scratchpad)>|<\/details>|-->\s*$|^\.{3}done thinking\.$|^codex$/i;
const THOUGHTS_END_ALONE = /(?<!`)<\/think(?:ing)?>\s*$/i;
// eslint-disable-next-line no-control-regex -- a terminal's colour codes start with ESC
const INVISIBLE = /\u001b\[[\d;]*m|[\u00ad\u200b\u200e\u200f\u2060\ufeff]/g;
const BULLET = /^( {0,20})[•◦▪●‣–—]\s/;

export interface Source {
  lines: string[];
  warnings: string[];
}

/** The reply's lines with even spacing and the model's thinking blanked, so numbers still hold. */
export function readSource(body: string): Source {
  const lines = body.split(/\r\n?|\n/, MOST_LINES + 1);
  if (lines.length > MOST_LINES) throw new TooMuchToRead(`it has more than ${MOST_LINES} lines`);

  return { lines: withoutThoughts(lines.map(evenOut)), warnings: longLineWarnings(lines) };
}

function longLineWarnings(lines: string[]): string[] {
  const [first, ...others] = lines.flatMap((line, index) =>
    line.trimEnd().length > LONGEST_LINE ? [index + 1] : [],
  );
  if (first === undefined) return [];

  const where = others.length > 0 ? `line ${first} and of ${others.length} more` : `line ${first}`;
  return [
    `Read only the first ${LONGEST_LINE} characters of ${where}. Check the rest for verdicts.`,
  ];
}

function evenOut(line: string): string {
  return line
    .slice(0, LONGEST_LINE)
    .replace(INVISIBLE, '')
    .replace(/[^\S\t ]/g, ' ')
    .replace(BULLET, '$1- ')
    .trimEnd();
}

function withoutThoughts(lines: string[]): string[] {
  const kept: string[] = [];
  let thinking = false;
  let blankedUpTo = 0;

  for (const line of lines) {
    thinking ||= THOUGHTS_START.test(line);
    if (thinking) {
      const end = THOUGHTS_END.exec(line);
      thinking = end === null;
      kept.push(end ? line.slice(end.index + end[0].length) : '');
    } else if (THOUGHTS_END_ALONE.test(line)) {
      // Some models are started inside the block, so only its end is printed.
      kept.push('');
      kept.fill('', blankedUpTo);
      blankedUpTo = kept.length;
    } else {
      kept.push(line);
    }
  }
  return kept;
}
