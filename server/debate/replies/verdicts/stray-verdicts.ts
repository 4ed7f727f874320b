import { isTitle, PARAGRAPH_RANK } from '../layout/line';
import type { Parts, Passage } from '../structure/parts';
import { labelledVerdict } from './find-verdict';
import { judge, type Claim } from './judge';

export interface JudgedPassage {
  passage: Passage;
  claims: Claim[];
}

/** Judges each passage, and drops verdicts that stand below a point without being about it. */
export function judgeAll(parts: Parts): JudgedPassage[] {
  const judged = parts.passages.map((passage) => ({ passage, claims: judge(passage) }));
  if (!putsVerdictsFirst(parts, judged)) return withoutClosingVerdict(judged);

  return judged.map(({ passage, claims }) => ({
    passage,
    claims: claims.filter((claim) => !isBelow(claim, passage)),
  }));
}

/** With a verdict before the first key and none after the last, each belongs to the next point. */
function putsVerdictsFirst({ own }: Parts, judged: JudgedPassage[]): boolean {
  const firstKey = judged[0]?.passage.line.number ?? 0;
  const opening = own.filter(({ line }) => line.number < firstKey && line.kind !== 'code');
  const hasVerdict = opening.some(({ line }) => labelledVerdict(line.text) !== null);
  return hasVerdict && judged.at(-1)?.claims.length === 0;
}

/**
 * A verdict in a paragraph below the last point may be on the whole proposal. It is that point's
 * only if the rest of the reply is laid out in the same way.
 */
function withoutClosingVerdict(judged: JudgedPassage[]): JudgedPassage[] {
  const earlier = judged.slice(0, -1);
  const last = judged.at(-1);
  if (!last) return [];

  const isHabit = earlier.some(({ passage, claims }) =>
    claims.some((each) => isBelow(each, passage)),
  );
  const hasOwnTitle = isTitle(last.passage.line) && earlier.some(({ claims }) => claims.length > 0);

  const claims = last.claims.filter((claim, index) => {
    const standsApart = claim.line.startsBlock && claim.line.rank <= PARAGRAPH_RANK;
    if (!isBelow(claim, last.passage) || !standsApart) return true;
    return index === 0 ? earlier.length === 0 || isHabit || hasOwnTitle : claim.stance !== null;
  });
  return [...earlier, { ...last, claims }];
}

function isBelow(claim: Claim, passage: Passage): boolean {
  return claim.line !== passage.line;
}
