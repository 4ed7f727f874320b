import type { ProblemSummary } from '@/components/problem/types';

type Named = Pick<ProblemSummary, 'id' | 'title'>;

/** The number that was typed, as `12` or `#12`. */
function numberIn(query: string): number | null {
  const digits = /^#?\s*(\d+)$/.exec(query.trim())?.[1];
  return digits ? Number(digits) : null;
}

/** Whether a text holds every word of the query, in any order and case. */
export function textMatcher(query: string): (text: string) => boolean {
  const words = query.normalize().toLowerCase().split(/\s+/);

  return (text) => {
    const folded = text.normalize().toLowerCase();
    return words.every((word) => folded.includes(word));
  };
}

export function problemMatcher(query: string): (problem: Named) => boolean {
  const number = numberIn(query);
  const matchesText = textMatcher(query);

  return ({ id, title }) => id === number || matchesText(title);
}

/** The problem with the typed number, then those whose titles match, the latest changed first. */
export function findProblems<Problem extends Named & Pick<ProblemSummary, 'updatedAt'>>(
  problems: Problem[],
  query: string,
  limit: number,
): Problem[] {
  const number = numberIn(query);

  return problems
    .filter(problemMatcher(query))
    .sort((a, b) => Number(b.id === number) - Number(a.id === number) || latestFirst(a, b))
    .slice(0, limit);
}

export function latestFirst(
  a: Pick<ProblemSummary, 'id' | 'updatedAt'>,
  b: Pick<ProblemSummary, 'id' | 'updatedAt'>,
): number {
  if (a.updatedAt === b.updatedAt) return b.id - a.id;
  return a.updatedAt < b.updatedAt ? 1 : -1;
}
