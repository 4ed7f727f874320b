import { jsonrepair, JSONRepairError } from 'jsonrepair';

/** A stretch of an answer that opens like a JSON object, with its value or what is wrong with it. */
export type JsonBlock = { text: string } & (
  { value: unknown; repaired: boolean } | { fault: string }
);

const OBJECT_START = /\{\s*(?:["'“]|\/[/*]|\w{1,40} ?:|$)/g;
const FENCE_LINE = /^[ \t]*(?:```|~~~)/gm;
const LANDMARK = /\\.|["{}]|^[ \t]*(?:```|~~~)/gm;
/** Repairing costs more than linear time on some input, so one answer gets only so much of it. */
const REPAIR_BUDGET = 200_000;
const MOST_RESCANS = 20;

/** Finds objects by their braces, so fences, their tags and the prose around do not matter. */
export function findJsonBlocks(answer: string, mentions: RegExp): JsonBlock[] {
  const blocks: JsonBlock[] = [];
  let repairBudget = REPAIR_BUDGET;
  let rescans = 0;

  let start = search(answer, OBJECT_START, 0);
  while (start < answer.length) {
    const { end, closed } = extentOf(answer, start);
    const text = answer.slice(start, end).trimEnd();
    let resume = end;

    if (!closed && rescans++ < MOST_RESCANS) {
      // A stray quote or brace in an earlier snippet must not swallow the answer after it.
      const nextLine = mentions.test(text.slice(0, 40)) ? end : search(answer, /^\{/gm, start + 1);
      resume = Math.min(end, nextLine, search(answer, FENCE_LINE, start));
    }

    const own = answer.slice(start, resume);
    if (mentions.test(own) || (!closed && resume === answer.length)) {
      const block = closed ? parse(text, text.length <= repairBudget) : unclosed(text);
      if (closed && !('repaired' in block && !block.repaired)) repairBudget -= text.length + 1000;
      blocks.push(block);
    }
    start = search(answer, OBJECT_START, resume);
  }
  return blocks;
}

function extentOf(answer: string, start: number): { end: number; closed: boolean } {
  let depth = 0;
  let inString = false;

  LANDMARK.lastIndex = start;
  for (let found = LANDMARK.exec(answer); found; found = LANDMARK.exec(answer)) {
    const [mark] = found;
    if (mark === '"') inString = !inString;
    else if (inString || mark.startsWith('\\')) continue;
    else if (mark === '{') depth++;
    else if (mark !== '}') return { end: found.index, closed: false };
    else if (--depth === 0) return { end: found.index + 1, closed: true };
  }
  return { end: answer.length, closed: false };
}

function unclosed(text: string): JsonBlock {
  const fault =
    `The JSON is still open at its end (${positionIn(text, text.length)}): ` +
    'it was cut off, or a quotation mark or brace is unmatched.';
  return { text, fault };
}

function parse(text: string, mayRepair: boolean): JsonBlock {
  try {
    return { text, value: JSON.parse(text), repaired: false };
  } catch (error) {
    return mayRepair ? repair(text, error) : { text, fault: syntaxFault(text, error) };
  }
}

function repair(text: string, parseError: unknown): JsonBlock {
  try {
    const value: unknown = JSON.parse(jsonrepair(text));
    // The library turns what it takes for several values into a list of them.
    if (Array.isArray(value)) return { text, fault: syntaxFault(text, parseError) };
    return { text, value, repaired: true };
  } catch (error) {
    const cause = error instanceof JSONRepairError ? error : parseError;
    return { text, fault: syntaxFault(text, cause) };
  }
}

function syntaxFault(text: string, error: unknown): string {
  const [, what, offset] = /^(.*?)(?: in JSON)? at position (\d+)/.exec(String(error)) ?? [];
  if (!what) return 'The JSON has a syntax error.';

  const where = positionIn(text, Number(offset));
  return `The JSON has a syntax error at ${where}: ${what.replace(/^\w*Error: /, '')}.`;
}

function positionIn(text: string, offset: number): string {
  const lines = text.slice(0, offset).split('\n');
  return `line ${lines.length}, column ${(lines.at(-1) ?? '').length + 1}`;
}

function search(text: string, pattern: RegExp, from: number): number {
  pattern.lastIndex = from;
  return pattern.exec(text)?.index ?? text.length;
}
