import { isFinding } from './board';
import type { Point, RoundContext } from './context';

/** Nothing merges into a point that is merged itself, so merges go in no circle. */
export function canMerge(point: Point): boolean {
  return point.ruling === null && !point.mergedInto && !isFinding(point);
}

/** The concerns that were merged into a point, and into those. */
export function duplicatesOf(context: RoundContext, key: string): Point[] {
  return context.points
    .filter(({ mergedInto }) => mergedInto === key)
    .flatMap((point) => [point, ...duplicatesOf(context, point.key)]);
}

/** The point on whose card it is settled. Beside one that is already ruled on, it stands alone. */
export function leaderOf(context: RoundContext, point: Point): Point {
  const into = point.mergedInto && context.points.find(({ key }) => key === point.mergedInto);
  return into && into.ruling === null ? leaderOf(context, into) : point;
}

/** Without those that go along with another of them. */
export function leadersAmong(context: RoundContext, keys: string[]): string[] {
  const goAlong = new Set(
    keys.flatMap((key) => duplicatesOf(context, key).map((each) => each.key)),
  );
  return keys.filter((key) => !goAlong.has(key));
}
