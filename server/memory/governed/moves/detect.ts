import { groupBy } from '@/machines/group-by';
import type { FileChange } from '../file-changes';
import { canHold } from '../kinds';
import { isTelling, keyOf } from '../tokens';
import type { Move } from './move';

/** A line that arrives in more files than this is boilerplate. */
const MOST_DESTINATIONS = 3;

/** The renames in one change, and the lines that left one file for another. */
export function movesIn(changes: FileChange[], commit: Move['commit']): Move[] {
  const keysOf = (lines: string[]): Set<string> => new Set(lines.filter(isTelling).map(keyOf));
  const arrivals = groupBy(
    changes.flatMap((change) => [...keysOf(change.added)].map((key) => ({ key, change }))),
    ({ key }) => key,
  );

  return changes.flatMap((source): Move[] => {
    const { from, to } = source;
    if (from === null) return [];

    const removed = [...keysOf(source.removed)];
    const received = removed.flatMap((key) => {
      const takers = (arrivals.get(key) ?? [])
        .map(({ change }) => change)
        .filter((taker) => taker === source || canHold(taker.to ?? from, from));
      return takers.includes(source) || takers.length > MOST_DESTINATIONS ? [] : takers;
    });
    const counts = [...groupBy(received, (change) => change)].sort(
      ([, a], [, b]) => b.length - a.length,
    );
    const moved = counts.map(([taker, lines], rank) => {
      const isRename = to === null && taker.from === null && rank === 0;
      const whole = isRename && lines.length * 2 >= removed.length;
      return { from, to: taker.to ?? from, whole, commit };
    });
    return to !== null && to !== from ? [...moved, { from, to, whole: true, commit }] : moved;
  });
}
