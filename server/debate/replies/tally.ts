import type { Stance } from '@/machines/stance';
import { reasonOf } from './reason';
import type { Receipt } from './receipt';
import type { Passage } from './structure/parts';
import type { Claim } from './verdicts/judge';
import type { JudgedPassage } from './verdicts/stray-verdicts';

type Tally = Pick<Receipt, 'stances' | 'unclear' | 'unknownKeys' | 'contradictions'>;
type Reasoned = Claim & { reason: string };

/** Gives a point a stance only when its verdicts are all the same and nothing casts doubt on them. */
export function tally(judged: JudgedPassage[]): Tally {
  const result: Tally = {
    stances: [],
    unclear: [],
    unknownKeys: unknownKeys(judged),
    contradictions: [],
  };

  for (const [key, { line, claims }] of byPoint(judged)) {
    const clear = clearClaims(claims);
    const [best] = clear.toSorted((a, b) => weight(b) - weight(a));
    const stance = best?.stance;
    const doubt = claims.find((claim) => claim.hedged && (!stance || castsDoubt(claim, stance)));

    if (clear.some((claim) => claim.stance !== stance)) {
      const lines = [...new Set(clear.map((claim) => claim.line.number))];
      result.contradictions.push({ key, lines });
    } else if (best && stance && !doubt) {
      result.stances.push({ key, stance, reason: best.reason, line: best.line.number });
    } else {
      result.unclear.push({ key, text: doubt?.line.raw ?? key, line: doubt?.line.number ?? line });
    }
  }
  return result;
}

/** Someone who agrees in part may well write "I agree" or "I disagree" of it in passing. */
function clearClaims(claims: Reasoned[]): Reasoned[] {
  const clear = claims.filter((claim) => !claim.hedged);
  const isPartial = clear.some((claim) => claim.stance === 'PARTIAL' && !claim.inProse);
  return isPartial ? clear.filter((claim) => !claim.inProse) : clear;
}

/** Where a verdict is repeated, as in a closing table, the receipt shows the fullest one. */
function weight({ inProse, reason }: Reasoned): number {
  return inProse ? reason.length / 10 : reason.length;
}

/** "I agree, but …" in one place fits any stance in another. A hedged objection fits objections. */
function castsDoubt({ stance: hedged, inProse }: Claim, stance: Stance): boolean {
  if (hedged === null) return true;
  if (hedged === 'AGREE') return stance === 'AGREE' && !inProse;
  return hedged !== stance && stance !== 'PARTIAL';
}

function byPoint(judged: JudgedPassage[]): Map<string, { line: number; claims: Reasoned[] }> {
  const points = new Map<string, { line: number; claims: Reasoned[] }>();
  for (const { passage, claims } of judged) {
    const reasoned = withReasons(claims, passage);
    for (const key of passage.keyed.known) {
      const point = points.get(key) ?? { line: passage.line.number, claims: [] };
      point.claims.push(...reasoned);
      points.set(key, point);
    }
  }
  return points;
}

function withReasons(claims: Claim[], passage: Passage): Reasoned[] {
  const first = claims.find((claim) => !claim.hedged);
  const reason = first ? reasonOf(passage, first.line) : '';
  return claims.map((claim) => ({ ...claim, reason }));
}

function unknownKeys(judged: JudgedPassage[]): Tally['unknownKeys'] {
  const lines = new Map<string, number>();
  for (const { passage, claims } of judged) {
    if (claims.every((claim) => claim.hedged)) continue;
    for (const key of passage.keyed.unknown) lines.set(key, lines.get(key) ?? passage.line.number);
  }
  return [...lines].map(([key, line]) => ({ key, line }));
}
