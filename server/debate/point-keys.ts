import { sharedWords } from './shared-words';
import { normalised, sameWords } from './wording';

export interface KeyedPoint {
  key: string;
  topic: string;
  /** Empty until the primary has taken one. */
  position: string;
}

/**
 * Gives each proposed point the key that it first had. Rulings and objections hang on keys, so a
 * renumbered point must get its old key back, and a different point must not inherit a used one.
 */
export function carryKeys(board: KeyedPoint[], proposed: KeyedPoint[]): string[] {
  const keys: (string | undefined)[] = proposed.map(() => undefined);
  const sameKey = (a: KeyedPoint, b: KeyedPoint): boolean =>
    a.key.toLowerCase() === b.key.toLowerCase();

  const topics = new Map([...board, ...proposed].map((each) => [each, normalised(each.topic)]));
  const sameTopic = (a: KeyedPoint, b: KeyedPoint): boolean => topics.get(a) === topics.get(b);

  const surestFirst: ((old: KeyedPoint, point: KeyedPoint) => boolean)[] = [
    (old, point) => sameKey(old, point) && sameTopic(old, point),
    sameTopic,
    (old, point) => sameKey(old, point) && shareSubject(old, point),
  ];
  for (const matches of surestFirst) {
    for (const [index, point] of proposed.entries()) {
      keys[index] ??= board.find((old) => !keys.includes(old.key) && matches(old, point))?.key;
    }
  }

  const taken = [...board, ...proposed].map(({ key }) => key);
  return proposed.map((point, index) => {
    const carried = keys[index];
    if (carried) return carried;
    if (!board.some((old) => sameKey(old, point))) return point.key;

    const fresh = freeKey('K', taken);
    taken.push(fresh);
    return fresh;
  });
}

export function freeKey(prefix: string, taken: string[]): string {
  const used = new Set(taken.map((key) => key.toLowerCase()));
  let number = 1;
  while (used.has(`${prefix}${number}`.toLowerCase())) number += 1;
  return `${prefix}${number}`;
}

/** Whether a reworded point is still about the same thing. */
function shareSubject(old: KeyedPoint, point: KeyedPoint): boolean {
  // A reviewer's concern has no position yet, and the primary words its topic afresh.
  if (old.position === '' || sameWords(old.position, point.position)) return true;
  if (sharedWords(old.topic, point.topic) > 0) return true;
  return sharedWords(`${old.topic} ${old.position}`, `${point.topic} ${point.position}`) >= 2;
}
