import { groupBy } from '@/machines/group-by';
import type { Hunk } from '../governed/file-changes';
import { keyOf } from '../governed/tokens';
import type { WorkTrace } from '../governed/traces';

const NEIGHBOURS = 2;

/** A line, by its key, with those around it. */
interface Place {
  key: string;
  index: number;
  around: string;
}

/**
 * Says whether a line that the work took out, and that the file has `now`, is back, or is only an
 * equal line that was there all along. Null if neither the diff nor the last commit before the work
 * can tell. Both files are given as keys.
 */
export function returnsIn(
  { runs }: WorkTrace,
  now: string[],
  committed: string[],
): (line: string) => boolean | null {
  const byKey = (places: Place[]): Map<string, Place[]> => groupBy(places, ({ key }) => key);
  const cuts = byKey(runs.flatMap(({ change }) => change.hunks.flatMap(cutsIn)));
  const [present, before] = [byKey(placesIn(now)), byKey(placesIn(committed))];
  const last = runs.at(-1)?.change;
  const left = groupBy(last ? [...last.context, ...last.added] : [], keyOf);

  return (line) => {
    const key = keyOf(line);
    const [own = [], here = [], then = []] = [cuts, present, before].map((all) => all.get(key));
    if (last?.to === null) return true;
    if (here.length <= (left.get(key)?.length ?? 0)) return false;

    // The commit says how often the file had it only if the work began from that commit.
    const isBase = own.length > 0 && own.every(({ index }) => committed[index] === key);
    if (isBase) return here.length >= then.length;
    return own.some((cut) => here.some(({ around }) => around === cut.around)) || null;
  };
}

function cutsIn({ oldStart, lines }: Hunk): Place[] {
  const old = lines.filter((line) => /^[ -]/.test(line));
  return placesIn(old.map((line) => keyOf(line.slice(1))))
    .filter(({ index }) => old[index]?.startsWith('-'))
    .map((place) => ({ ...place, index: place.index + oldStart - 1 }));
}

function placesIn(keys: string[]): Place[] {
  return keys.map((key, index) => {
    const near = keys.slice(Math.max(0, index - NEIGHBOURS), index + NEIGHBOURS + 1);
    return { key, index, around: near.join('\n').trim() };
  });
}
