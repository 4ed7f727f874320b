import { isTitle, PARAGRAPH_RANK } from './layout/line';
import type { Passage } from './passages';
import type { Receipt } from './receipt';
import { judge, type Claim } from './verdicts/judge';

type Tally = Pick<Receipt, 'stances' | 'unclear' | 'unknownKeys' | 'contradictions'>;

const LONGEST_REASON = 4000;

/** Gives a point a stance only when every verdict on it is clear and they are all the same. */
export function tally(passages: Passage[]): Tally {
  const result: Tally = { stances: [], unclear: [], unknownKeys: [], contradictions: [] };
  const points = new Map<string, { line: number; claims: Claim[] }>();
  const unknown = new Map<string, number>();

  for (const { passage, claims } of withoutClosingVerdict(passages)) {
    for (const key of passage.keyed.known) {
      const point = points.get(key) ?? { line: passage.line.number, claims: [] };
      point.claims.push(...claims);
      points.set(key, point);
    }
    for (const key of claims.some((claim) => claim.stance) ? passage.keyed.unknown : []) {
      if (!unknown.has(key)) unknown.set(key, passage.line.number);
    }
  }

  for (const [key, { line, claims }] of points) {
    const clear = claims.filter((claim) => claim.stance !== null);
    const doubtful = claims.find((claim) => claim.stance === null);
    const fullest = clear.toSorted((a, b) => b.reason.length - a.reason.length)[0];

    if (clear.some((claim) => claim.stance !== fullest?.stance)) {
      result.contradictions.push({
        key,
        lines: [...new Set(clear.map((each) => each.line.number))],
      });
    } else if (fullest?.stance && !doubtful) {
      const reason = fullest.reason.slice(0, LONGEST_REASON).replace(/\p{Surrogate}$/u, '');
      result.stances.push({ key, stance: fullest.stance, reason, line: fullest.line.number });
    } else {
      result.unclear.push({ key, line: doubtful?.line.number ?? line });
    }
  }

  result.unknownKeys = [...unknown].map(([key, line]) => ({ key, line }));
  return result;
}

/**
 * A verdict in a paragraph below the last point may be on the whole proposal. It is that point's
 * only if the reply gives other points their verdicts in the same place.
 */
function withoutClosingVerdict(passages: Passage[]): { passage: Passage; claims: Claim[] }[] {
  const judged = passages.map((passage) => ({ passage, claims: judge(passage) }));
  const last = judged.pop();
  if (!last) return [];

  const isBelow = (claim: Claim, { line }: Passage): boolean => claim.line !== line;
  const isHabit = judged.some(({ passage, claims }) =>
    claims.some((each) => isBelow(each, passage)),
  );
  const hasOwnTitle = isTitle(last.passage.line) && judged.some(({ claims }) => claims.length > 0);

  const claims = last.claims.filter((claim, index) => {
    const apart = claim.line.startsBlock && claim.line.rank <= PARAGRAPH_RANK;
    if (!isBelow(claim, last.passage) || !apart) return true;
    return index === 0 ? judged.length === 0 || isHabit || hasOwnTitle : claim.stance !== null;
  });
  return [...judged, { ...last, claims }];
}
