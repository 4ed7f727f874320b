import { limits } from '@/server/limits';
import { refuseImport } from './refusal';

const MEND = 'Correct the parent at the source, and export again.';

/**
 * Refuses a missing parent, a cycle of parents, and nesting past the limit. `parents` holds each
 * problem's parent, or null. Returns each problem's depth, counting from 1.
 */
export function depthsOf<Id>(
  parents: Map<Id, Id | null>,
  nameOf: (problem: Id) => string,
): Map<Id, number> {
  const depths = new Map<Id, number>();

  for (const start of parents.keys()) {
    const line = new Set<Id>();
    let problem: Id | null = start;
    while (problem !== null && !depths.has(problem)) {
      if (line.has(problem)) throw refuseImport(`${nameOf(problem)} is its own ancestor.`, MEND);
      line.add(problem);

      const parent: Id | null = parents.get(problem) ?? null;
      if (parent !== null && !parents.has(parent)) {
        throw refuseImport(`${nameOf(problem)} names a parent that is missing.`, MEND);
      }
      problem = parent;
    }

    let depth = problem === null ? 0 : (depths.get(problem) ?? 0);
    for (const each of [...line].toReversed()) {
      depth += 1;
      if (depth > limits.problemDepth) {
        throw refuseImport(
          `${nameOf(each)} is nested more than ${limits.problemDepth} deep.`,
          MEND,
        );
      }
      depths.set(each, depth);
    }
  }
  return depths;
}
