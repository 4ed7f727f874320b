import type { KeyReader } from '../keys';
import type { Line } from './line';

const WRAP_WIDTH = 55;
const SENTENCE_END = /[.:!?|]["'”’)]?$/;
const CANNOT_END = /(?: (?:a|an|the|of|to|with|not|never|would|if|but|I)|n['’]t)$/;
const LABEL = /^[^\p{L}]{0,4}[\p{L} ]{1,24}(?: \(\w+\))?:|^[A-Z]{3,}\b|^(?:Also|P\.?S)\b/u;
const LONGEST_JOINED = 4000;

/** Joins hard-wrapped lines, so that "I do not" and "agree" are read together. */
export function unwrap(lines: Line[], keys: KeyReader): Line[] {
  const joined: Line[] = [];

  for (const [index, line] of lines.entries()) {
    const open = joined.at(-1);
    const above = lines[index - 1];
    if (open && above && open.raw.length < LONGEST_JOINED && continues(above, line, keys)) {
      joined[joined.length - 1] = {
        ...open,
        last: line.last,
        raw: `${open.raw} ${line.raw.trim()}`,
        text: `${open.text} ${line.text}`,
        followOns: [...(open.followOns ?? []), line.text],
      };
    } else {
      joined.push(line);
    }
  }
  return joined;
}

function continues(above: Line, line: Line, keys: KeyReader): boolean {
  if (line.startsBlock || line.kind !== 'text' || !['text', 'item'].includes(above.kind))
    return false;
  if (SENTENCE_END.test(above.text.slice(-2)) || /\t|>$/.test(above.raw)) return false;

  const keyed = keys.leading(line.text);
  if ((keyed && (keyed.bracketed || !keyed.inSentence)) || LABEL.test(line.text)) return false;
  if (CANNOT_END.test(above.text)) return true;
  if (/^(?:I )?(?:(?:dis)?agree|partial|unsure)/i.test(line.text)) {
    return above.raw.length >= WRAP_WIDTH && /^[a-z]/.test(line.text);
  }
  return above.raw.length >= WRAP_WIDTH || /^[a-z]/.test(line.text);
}
