import { isObjection } from '../stance';
import { disagreementsOn, stancesOn } from './board';
import type { Point, RoundContext } from './context';

/** The other program's board has only the points of its latest analysis, so the rest go. */
export function withImportedBoard(
  { points }: RoundContext,
  stated: { key: string; status: Point['imported'] }[],
): Point[] {
  const known = new Map(points.map((point) => [point.key, point]));
  return stated.flatMap(({ key, status }) => {
    const point = known.get(key);
    return point ? { ...point, imported: status } : [];
  });
}

/** An imported status gives way to our own rules, but no analysis can end a dispute. */
export function afterNewAnalysis(context: RoundContext): RoundContext {
  return reassessed(context, ({ imported }) => imported !== 'disputed');
}

export function afterNewStances(context: RoundContext, stances: { key: string }[]): RoundContext {
  return reassessed(context, (point) => stances.some(({ key }) => key === point.key));
}

function reassessed(context: RoundContext, hasNews: (point: Point) => boolean): RoundContext {
  const points = context.points.map((point): Point => {
    const { imported, ...rest } = point;
    if (!imported || !hasNews(point)) return point;
    return hasImportedObjection(context, point) ? { ...rest, imported: 'disputed' } : rest;
  });
  return { ...context, points };
}

/** An imported reply opens no disagreement, yet its objection stands until it is withdrawn. */
function hasImportedObjection(context: RoundContext, point: Point): boolean {
  const verdicts = stancesOn(context, point.key).filter(({ stance }) => stance !== 'UNSURE');
  const latest = new Map(verdicts.map(({ reviewer, stance }) => [reviewer, stance]));

  for (const { reviewer } of disagreementsOn(context, point)) latest.delete(reviewer);
  return [...latest.values()].some(isObjection);
}
