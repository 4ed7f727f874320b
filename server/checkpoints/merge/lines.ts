import { diff3Merge } from 'node-diff3';

/** The merge compares every pair of equal lines. This many take about a second. */
const MOST_PAIRS = 30_000_000;

/** A place where both sides changed the same lines. */
export interface Clash {
  /** In `ours`, from 1. */
  line: number;
  ours: string;
  theirs: string;
}

export type LineMerge = { merged: Buffer } | { clashes: Clash[] } | { cannot: 'binary' | 'large' };

/** Takes what changed from `base` to `theirs` into `ours`. No byte is decoded or normalised. */
export function mergeLines(ours: Buffer, base: Buffer, theirs: Buffer): LineMerge {
  if ([ours, base, theirs].some((content) => content.includes(0))) return { cannot: 'binary' };

  const whole = [linesOf(ours), linesOf(base), linesOf(theirs)] as const;
  const head = sharedLength(whole, (lines, index) => lines[index]);
  const rest = whole.map((lines) => lines.slice(head));
  const tail = sharedLength(rest, (lines, index) => lines[lines.length - 1 - index]);
  const [a = [], o = [], b = []] = rest.map((lines) => lines.slice(0, lines.length - tail));
  if (equalPairs(o, a) + equalPairs(o, b) > MOST_PAIRS) return { cannot: 'large' };

  const regions = diff3Merge(a, o, b);
  const clashes = regions.flatMap(({ conflict }) =>
    conflict
      ? { line: head + conflict.aIndex + 1, ours: textOf(conflict.a), theirs: textOf(conflict.b) }
      : [],
  );
  if (clashes.length > 0) return { clashes };

  const [own] = whole;
  const middle = regions.flatMap(({ ok }) => ok ?? []);
  return { merged: bytesOf(own.slice(0, head).concat(middle, own.slice(own.length - tail))) };
}

/** Latin-1 gives each byte a character of its own. */
function linesOf(content: Buffer): string[] {
  return content.length === 0 ? [] : content.toString('latin1').split(/(?<=\n)/);
}

function bytesOf(lines: string[]): Buffer {
  return Buffer.from(lines.join(''), 'latin1');
}

function textOf(lines: string[]): string {
  return bytesOf(lines).toString();
}

function sharedLength(
  [first = [], ...others]: readonly string[][],
  lineAt: (lines: string[], index: number) => string | undefined,
): number {
  let length = 0;
  const isShared = (lines: string[]): boolean => lineAt(lines, length) === lineAt(first, length);
  while (length < first.length && others.every(isShared)) length += 1;
  return length;
}

function equalPairs(first: string[], second: string[]): number {
  const counts = new Map<string, number>();
  for (const line of first) counts.set(line, (counts.get(line) ?? 0) + 1);
  return second.reduce((sum, line) => sum + (counts.get(line) ?? 0), 0);
}
