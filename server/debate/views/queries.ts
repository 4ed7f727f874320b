import { withRealNames } from '../aliases';
import type { Dossier } from '../dossier';

/**
 * What the primary said of a point after the person had asked it about that one. It is told to
 * answer under `changes`, starting with the key. An analysis under way had not seen the question,
 * so the first one that speaks of the point counts.
 */
export function primarysAnswersOn(
  { queries, analyses, round }: Dossier,
  key: string,
): { text: string; depth: number }[] {
  const asked = queries.filter((query) => query.key === key && query.reviewer === null);
  const isOnPoint = (change: string): boolean =>
    change.split(/[^\w.-]+|\.(?!\w)/).some((word) => word.toLowerCase() === key.toLowerCase());

  const answering = asked.flatMap(
    (query) =>
      analyses
        .filter(({ depth }) => depth > query.depth)
        .slice(0, 2)
        .find(({ body }) => body.changes.some(isOnPoint)) ?? [],
  );
  return [...new Set(answering)].map(({ body, depth }) => ({
    text: withRealNames(round.context, body.changes.filter(isOnPoint).join('\n\n')),
    depth,
  }));
}
