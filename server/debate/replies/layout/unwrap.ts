import type { KeyReader } from '../keys';
import type { Line } from './line';
import { plainText } from './plain-text';

const WRAP_WIDTH = 55;
const SENTENCE_END = /[.:!?|]["'”’)]?$/;
const CANNOT_END = /(?: (?:a|an|the|of|to|with|not|never|would|if|but|I)|n['’]t)$/;
const LABEL = /^[^\p{L}]{0,4}[\p{L} ]{1,24}(?: \(\w+\))?:|^[A-Z]{3,}\b|^[|│]|\t/u;
const LONGEST_JOINED = 4000;

/** Joins hard-wrapped lines, so that "I do not" and "agree" are read together. */
export function unwrap(lines: Line[], keys: KeyReader): Line[] {
  const joined: Line[] = [];

  for (const [index, line] of lines.entries()) {
    const open = joined.at(-1);
    const above = lines[index - 1];
    if (open && above && open.raw.length < LONGEST_JOINED && continues(above, line, keys)) {
      joined[joined.length - 1] = { ...open, raw: `${open.raw} ${line.raw.trim()}` };
    } else {
      joined.push(line);
    }
  }

  const untouched = new Set(lines);
  return joined.map((line) =>
    untouched.has(line) ? line : { ...line, text: plainText(line.raw) },
  );
}

function continues(above: Line, line: Line, keys: KeyReader): boolean {
  if (line.startsBlock || line.kind !== 'text') return false;
  if (above.kind !== 'text' && above.kind !== 'item') return false;
  if (SENTENCE_END.test(above.text) || /\t|>$/.test(above.raw)) return false;

  const keyed = keys.leading(line.text);

  if ((keyed && !keyed.inSentence) || LABEL.test(line.text)) return false;

  if (CANNOT_END.test(above.text)) return true;

  const opensWithVerdict = /^(?:I )?(?:(?:dis)?agree|partial|unsure)/i.test(line.text);
  const wasFull = above.raw.length >= WRAP_WIDTH;
  return /^[a-z]/.test(line.text) ? wasFull || !opensWithVerdict : wasFull && !opensWithVerdict;
}
