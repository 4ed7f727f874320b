import { jsonrepair, JSONRepairError } from 'jsonrepair';

/** A stretch of an answer that opens like a JSON object, with its value or what is wrong with it. */
export type JsonBlock = { text: string; isCode: boolean } & Content;

type Content = { value: unknown; repaired: boolean } | { fault: string };

const OBJECT_START = /\{\s*(?:["'“]|\/[/*]|\w{1,40} ?:|$)/g;
const BLOCK_BOUNDARY = /^[ \t]*(?:```|~~~)|^\{/gm;
const FENCE = /^[ \t]*(?:`{3,}|~{3,})[ \t]*(\w*)/gm;
const FENCED_FIRST_KEY = /^[ \t]*(?:```|~~~)\w*\s*\{\s*("\w+")/;
const LANDMARK = /\\.|["{}]|^[ \t]*(?:```|~~~)/gm;
/** A brace too many ends the object early, and the fields after it would be lost unnoticed. */
const MORE_FIELDS = /^\}[\s\]]*,\s*"\w+"\s*:/;
const ESCAPE = /\\(["'\\/bfnrt]|u[\da-fA-F]{4})?/g;
/** Repairing costs more than linear time on some input, so one answer gets only so much of it. */
const REPAIR_BUDGET = 200_000;
/** Stray ones cost the most. An analysis of 200 points has about half as many. */
const MOST_QUOTATION_MARKS = 16_000;
const MOST_RESCANS = 20;
const MOST_BLOCKS = 50;

interface Stretch {
  text: string;
  closed: boolean;
  /** It stands in inline code, or in a fence for another language than JSON. */
  isCode: boolean;
}

/** The last objects in `answer` that match `mentions`, and any at its very end that is still open. */
export function findJsonBlocks(answer: string, mentions: RegExp): JsonBlock[] {
  let repairBudget = REPAIR_BUDGET;

  // From the end, because the last block matters most.
  const lastFirst = stretchesIn(answer, mentions).slice(-MOST_BLOCKS).reverse();
  const blocks = lastFirst.map(({ text, closed, isCode }) => {
    repairBudget -= text.length;
    const mayRepair = repairBudget >= 0 && text.split('"').length <= MOST_QUOTATION_MARKS;
    return { text, isCode, ...(closed ? parse(text, mayRepair) : unclosed(text)) };
  });
  return blocks.reverse();
}

/** Finds objects by their braces, so fences, their tags and the prose around do not matter. */
function stretchesIn(answer: string, mentions: RegExp): Stretch[] {
  const stretches: Stretch[] = [];
  const isCodeAt = codeFinder(answer);
  let rescans = 0;

  let start = search(answer, OBJECT_START, 0);
  while (start < answer.length) {
    const { end, closed } = extentOf(answer, start);
    const text = answer.slice(start, end);

    // A stray quote or brace in a snippet must not swallow the answer after it.
    const boundary = search(text, BLOCK_BOUNDARY, 1);
    const isSnippet = boundary < text.length && !mentions.test(text.slice(0, boundary));
    const endsAtFence = !closed && /^\s*[`~]/.test(text.slice(boundary));
    const rescan = (isSnippet || endsAtFence) && rescans++ < MOST_RESCANS;

    if (!isSnippet && (mentions.test(text) || (!closed && end === answer.length))) {
      stretches.push({ text: text.trimEnd(), closed, isCode: isCodeAt(start) });
    }
    start = search(answer, OBJECT_START, rescan ? start + boundary : end);
  }
  return stretches;
}

/** Tells whether an offset is in code. The offsets must be asked for in rising order. */
function codeFinder(answer: string): (offset: number) => boolean {
  const fences = answer.matchAll(FENCE);
  let next = fences.next().value;
  let language = '';

  return (offset) => {
    for (; next && next.index < offset; next = fences.next().value) language = next[1] ?? '';
    const line =
      answer
        .slice(Math.max(0, offset - 200), offset)
        .split('\n')
        .at(-1) ?? '';
    const isInline = !line.includes('```') && line.split('`').length % 2 === 0;
    return isInline || !/^(json\w*|te?xt|md|markdown)?$/i.test(language);
  };
}

function extentOf(answer: string, start: number): { end: number; closed: boolean } {
  let depth = 0;
  let inString = false;

  LANDMARK.lastIndex = start;
  for (let found = LANDMARK.exec(answer); found; found = LANDMARK.exec(answer)) {
    const [mark] = found;
    if (mark === '"') inString = !inString;
    else if (inString && opensAgain(answer, start, found.index)) {
      return { end: found.index, closed: false };
    } else if (inString || mark.startsWith('\\')) continue;
    else if (mark === '{') depth++;
    else if (mark !== '}') return { end: found.index, closed: false };
    else if (depth > 1) depth--;
    else if (!MORE_FIELDS.test(answer.slice(found.index, found.index + 100))) {
      return { end: found.index + 1, closed: true };
    }
  }
  return { end: answer.length, closed: false };
}

/** A draft may break off inside a string. A fence that opens with the same key is the next try. */
function opensAgain(answer: string, start: number, offset: number): boolean {
  const key = FENCED_FIRST_KEY.exec(answer.slice(offset, offset + 100))?.[1];
  if (!key) return false;
  const opening = answer.slice(start + 1, Math.min(offset, start + 100)).trim();
  return opening.startsWith(key) || key.startsWith(opening);
}

function unclosed(text: string): Content {
  const fault =
    `The JSON is still open at its end (${positionIn(text, text.length)}): ` +
    'it was cut off, or a quotation mark or brace is unmatched.';
  return { fault };
}

function parse(text: string, mayRepair: boolean): Content {
  try {
    return { value: JSON.parse(text), repaired: false };
  } catch (error) {
    return mayRepair ? repair(text, error) : { fault: syntaxFault(text, error) };
  }
}

function repair(text: string, parseError: unknown): Content {
  try {
    // The library would drop the backslash of `\d` or `C:\dir`, and so change what was said.
    const escaped = text.replace(ESCAPE, (escape, valid) => (valid ? escape : '\\\\'));
    const value: unknown = JSON.parse(jsonrepair(escaped));
    // The library turns what it takes for several values into a list of them.
    if (Array.isArray(value)) return { fault: syntaxFault(text, parseError) };
    return { value, repaired: true };
  } catch (error) {
    const cause = error instanceof JSONRepairError ? error : parseError;
    return { fault: syntaxFault(text, cause) };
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
