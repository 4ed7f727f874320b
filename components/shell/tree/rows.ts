import type { ProblemSummary } from '@/components/problem/types';
import { groupBy } from '@/machines/group-by';

export interface Outline {
  byId: Map<number, ProblemSummary>;
  /** Under null are the top problems, newest first. Sub-problems keep the order of their making. */
  childrenOf: Map<number | null, ProblemSummary[]>;
}

export interface TreeRow {
  problem: ProblemSummary;
  /** 1 at the top. */
  level: number;
  /** Among the siblings that are shown, from 1. */
  position: number;
  siblings: number;
  /** Undefined when there is nothing beneath it. */
  expanded: boolean | undefined;
}

export function outlineOf(problems: ProblemSummary[]): Outline {
  const byId = new Map(problems.map((problem) => [problem.id, problem]));
  // A merge can leave a live problem under a deleted one, and it must stay reachable.
  const childrenOf = groupBy(problems, ({ parentId }) =>
    parentId !== null && byId.has(parentId) ? parentId : null,
  );

  childrenOf.get(null)?.reverse();
  return { byId, childrenOf };
}

/** The problem's own id, then its parent's, and so on upwards. */
export function lineOf({ byId }: Outline, id: number | null): number[] {
  const line: number[] = [];
  for (let next = id; next !== null; next = byId.get(next)?.parentId ?? null) line.push(next);
  return line;
}

/** With `matches`, only the matching problems and those above them. */
export function rowsOf(
  outline: Outline,
  collapsed: ReadonlySet<number>,
  matches?: (problem: ProblemSummary) => boolean,
): TreeRow[] {
  const shown =
    matches &&
    new Set([...outline.byId.values()].filter(matches).flatMap(({ id }) => lineOf(outline, id)));
  const rows: TreeRow[] = [];

  function childrenOf(id: number | null): ProblemSummary[] {
    const children = outline.childrenOf.get(id) ?? [];
    return shown ? children.filter((child) => shown.has(child.id)) : children;
  }

  function add(problems: ProblemSummary[], level: number): void {
    for (const [index, problem] of problems.entries()) {
      const children = childrenOf(problem.id);
      const expanded = children.length > 0 ? !collapsed.has(problem.id) : undefined;

      rows.push({ problem, level, position: index + 1, siblings: problems.length, expanded });
      if (expanded) add(children, level + 1);
    }
  }

  add(childrenOf(null), 1);
  return rows;
}
