import { linesOf } from '@/server/problems/quotes/project-file';
import { looksLikeCode, withoutBlockComments } from './block-comments';
import { isComment, isName, isWord, keyOf, tokensOf } from './tokens';

/** A file as one run of tokens, so that a line is found however it has been wrapped since. */
export interface IndexedCode {
  lines: string[];
  /** The same, without block comments. */
  live: string[];
  tokens: string[];
  /** For each token. */
  lineNumbers: number[];
  positions: Map<string, number[]>;
}

/** In a file that repeats itself, every token is common. */
const MOST_TRIES = 500;
/** The rarest token of a line may be the very name that changed. */
const ANCHORS = 3;

export function indexCode(text: string, file: string): IndexedCode {
  const lines = linesOf(text);
  const live = withoutBlockComments(lines, file);
  const code: IndexedCode = { lines, live, tokens: [], lineNumbers: [], positions: new Map() };

  for (const [index, line] of lines.entries()) {
    for (const token of tokensOf(line)) {
      const positions = code.positions.get(token) ?? [];
      code.positions.set(token, positions);
      positions.push(code.tokens.length);
      code.tokens.push(token);
      code.lineNumbers.push(index + 1);
    }
  }
  return code;
}

/**
 * The line on which each of `sought` stands now, or null. A line counts with other names in it,
 * unless it is then one of `earlier`: the keys of lines that were there beside it, or before it.
 */
export function findLines(
  code: IndexedCode,
  sought: string[],
  earlier: ReadonlySet<string>,
): (number | null)[] {
  const lines = sought.map(tokensOf);
  const starts: (number | undefined)[] = [];
  const taken = new Set<number>();
  const renames = new Set<string>();

  const lineAt = (start: number): string => code.lines[(code.lineNumbers[start] ?? 0) - 1] ?? '';
  const isCommentedOut = (start: number, line: string): boolean => {
    if (isComment(line)) return false;
    const live = code.live[(code.lineNumbers[start] ?? 0) - 1] ?? '';
    const isInBlock = live !== lineAt(start) && !tokensOf(live).includes(code.tokens[start] ?? '');
    return isComment(lineAt(start)) || (isInBlock && looksLikeCode(line));
  };
  const isSame = (tokens: string[], start: number): boolean =>
    tokens.every((token, index) => token === code.tokens[start + index]);
  const isRenamed = (tokens: string[], start: number): boolean => {
    const found = renamesAt(code, tokens, start, renames);
    if (!found || earlier.has(keyOf(lineAt(start)))) return false;
    for (const rename of found) renames.add(rename);
    return true;
  };

  // The last pass knows the names that the one before it learnt.
  for (const matches of [isSame, isRenamed, isRenamed]) {
    let previous = 0;
    for (const [index, tokens] of lines.entries()) {
      const isFree = (at: number): boolean =>
        !taken.has(at) && !isCommentedOut(at, sought[index] ?? '');
      const start =
        starts[index] ??
        candidates(code, tokens, previous).find((at) => isFree(at) && matches(tokens, at));
      if (start === undefined) continue;
      starts[index] = previous = start;
      taken.add(start);
    }
  }
  return lines.map((_, index) => code.lineNumbers[starts[index] ?? -1] ?? null);
}

/** Where the line could start. Lines keep their order, so those after the previous one come first. */
function candidates({ positions }: IndexedCode, tokens: string[], previous: number): number[] {
  const anchors = [...new Set(tokens)]
    .map((token) => ({ token, at: positions.get(token) ?? [] }))
    .filter(({ at }) => at.length > 0)
    .sort((a, b) => a.at.length - b.at.length)
    .slice(0, ANCHORS);
  const starts = anchors.flatMap(({ token, at }) => {
    const offset = tokens.indexOf(token);
    return at.slice(0, MOST_TRIES).map((position) => position - offset);
  });
  return [...new Set(starts)].sort((a, b) => Number(a < previous) - Number(b < previous) || a - b);
}

/** The changes of name that make the code at `start` this line, if they are few and consistent. */
function renamesAt(
  code: IndexedCode,
  tokens: string[],
  start: number,
  learnt: Set<string>,
): string[] | null {
  const names = new Map<string, string>();
  let unchanged = 0;

  for (const [index, old] of tokens.entries()) {
    const now = code.tokens[start + index] ?? '';
    if (old === now) {
      unchanged += Number(isWord(old));
      continue;
    }
    if (!isName(old) || !isName(now) || (names.get(old) ?? now) !== now) return null;
    // To call another function is other code. A renamed one has its new name elsewhere too.
    const isShared = tokens[index - 1] === '.' || tokens[index + 1] === '(';
    const uses = (name: string): number => code.positions.get(name)?.length ?? 0;
    if (isShared && (uses(old) > 0 || uses(now) < 2)) return null;
    names.set(old, now);
  }

  const renames = [...names].map((pair) => pair.join(' '));
  const fresh = renames.filter((rename) => !learnt.has(rename));
  return fresh.length <= Math.ceil(unchanged / 2) ? renames : null;
}
