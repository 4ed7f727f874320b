import { diffArrays } from 'diff';
import { MASK } from './redaction';

export type Mask = (words: string) => string;

/** Texts that a person or an agent wrote. Nothing parses them, even if they look like JSON. */
const PROSE = new Set([
  'answer',
  'body',
  'context',
  'description',
  'note',
  'output',
  'quote',
  'rationale',
  'reason',
  'report',
  'text',
  'title',
  'words',
]);

/** By the name of a JSON text: the fields that the program reads, such as enums and point keys. */
const FIXED_FIELDS = new Map([
  ['analysis', ['key', 'point', 'recommendation', 'result', 'reviewer', 'status']],
  ['check', ['result']],
  ['details', ['check']],
  ['json', ['after', 'before', 'checkpoint']],
  ['quotes', ['result']],
  ['receipt', ['key', 'keys', 'kind', 'result', 'severity', 'stance', 'unanswered']],
  ['seen', ['digest']],
  ['summary', ['change']],
]);

/** Another program's JSON, in which the names of fields and numbers are as free as the rest. */
const FREE_FIELDS = ['meta', 'event', 'origin'];

/** Beyond this, finding what two copies share takes too long, and nothing of either is kept. */
const MOST_EDITS = 4000;

export const maskAll: Mask = (words) => (words === '' ? '' : MASK);

/** JSON that the ledger wrote keeps its shape: only the words in it are masked. */
export function maskText(name: string, body: string, mask: Mask): string {
  const structure = structureOf(name, body);
  if (!structure) return mask(body);
  return JSON.stringify(maskValue(structure, '', FIXED_FIELDS.get(name) ?? [], mask));
}

/** Whether the mask finds anything, in the text as it is stored or in the words of its JSON. */
export function holdsMasked(name: string, body: string, mask: Mask): boolean {
  if (mask(body) !== body) return true;
  return mayBeStructure(name, body) && maskText(name, body, mask) !== body;
}

/** What two masked copies of one text both still show. Every clone gets the same result. */
export function maskBoth(name: string, first: string, second: string): string {
  const others = wordsIn(name, second);
  if (others.length !== wordsIn(name, first).length) return maskText(name, first, maskAll);

  let next = 0;
  return maskText(name, first, (words) => sharedPart(words, others[next++] ?? ''));
}

/** The stretches of `body` that its masked copy no longer shows. */
export function removedFrom(name: string, body: string, masked: string): string[] {
  const after = wordsIn(name, masked);
  return wordsIn(name, body).flatMap((words, index) => gapsIn(words, after[index] ?? MASK));
}

/** Whether `masked` is more than `body` with parts taken out. */
export function addsWords(name: string, body: string, masked: string): boolean {
  const before = wordsIn(name, body);
  return wordsIn(name, masked).some((words, index) =>
    words.split(MASK).some((piece) => !before[index]?.includes(piece)),
  );
}

/** Each string that `maskText` would offer to a mask, in order. */
function wordsIn(name: string, body: string): string[] {
  const all: string[] = [];
  maskText(name, body, (words) => {
    all.push(words);
    return words;
  });
  return all;
}

function mayBeStructure(name: string, body: string): boolean {
  return !PROSE.has(name) && /^[[{]/.test(body);
}

function structureOf(name: string, body: string): object | null {
  if (!mayBeStructure(name, body)) return null;
  try {
    const value = JSON.parse(body) as object;
    return JSON.stringify(value) === body ? value : null;
  } catch {
    return null;
  }
}

function maskValue(value: unknown, field: string, fixed: string[], mask: Mask): unknown {
  if (FREE_FIELDS.includes(field)) return maskFreely(value, mask);
  if (typeof value === 'string') return fixed.includes(field) ? value : mask(value);
  if (Array.isArray(value)) return value.map((each) => maskValue(each, field, fixed, mask));
  if (!(value instanceof Object)) return value;

  return Object.fromEntries(
    Object.entries(value).map(([name, each]) => [name, maskValue(each, name, fixed, mask)]),
  );
}

function maskFreely(value: unknown, mask: Mask): unknown {
  if (typeof value === 'string' || typeof value === 'number') {
    const masked = mask(String(value));
    return masked === String(value) ? value : masked;
  }
  if (Array.isArray(value)) return value.map((each) => maskFreely(each, mask));
  if (!(value instanceof Object)) return value;

  return Object.fromEntries(
    Object.entries(value).map(([name, each]) => [mask(name), maskFreely(each, mask)]),
  );
}

function sharedPart(...copies: [string, string]): string {
  const [first = [], second = []] = copies.toSorted().map(tokensOf);
  const changes = diffArrays(first, second, { maxEditLength: MOST_EDITS });
  if (!changes) return MASK;

  const kept = changes.map(({ added, removed, value }) =>
    added || removed ? MASK : value.join(''),
  );
  return kept.join('').replaceAll(/(?:\[redacted\]){2,}/g, MASK);
}

function tokensOf(words: string): string[] {
  return words.match(/\[redacted\]|\w+|[^]/gu) ?? [];
}

function gapsIn(words: string, masked: string): string[] {
  if (words === masked) return [];

  const [opening = '', ...pieces] = masked.split(MASK);
  const gaps: string[] = [];
  let from = opening.length;

  for (const [index, piece] of pieces.entries()) {
    const isLast = index === pieces.length - 1;
    const to = isLast ? words.length - piece.length : words.indexOf(piece, from);
    if (to < from) break;
    gaps.push(words.slice(from, to));
    from = to + piece.length;
  }
  return gaps.flatMap((gap) => gap.split(MASK)).filter(Boolean);
}
