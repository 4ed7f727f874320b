import type { Stance } from '@/machines/stance';
import { strictVerdictAt } from './phrases';

const FILLER =
  /\b(?:points?|items?|areas?|ones|things|where|what|which|that|with|of|on|in|the|these|those|following|my|full|I am|I['’]m|I|we|about)\b|[^\p{L}'’? ]/giu;
const NOUNS: [Stance, RegExp][] = [
  ['AGREE', /^agreements?$/i],
  ['DISAGREE', /^(?:disagreements?|disputed?|objections?|contested)$/i],
  ['PARTIAL', /^partial (?:dis)?agreements?$/i],
];

/** The stance of a heading such as "Points I agree with", which holds for the points below it. */
export function groupStance(heading: string): Stance | null {
  if (heading.length > 60) return null;

  const words = heading.replace(FILLER, ' ').replace(/ +/g, ' ').trim();
  const verdict = strictVerdictAt(heading.replace(/^\W+|[\W\d]+$/g, ''));
  if (verdict?.rest === '') return verdict.stance;

  const bare = strictVerdictAt(words);
  if (bare?.rest === '') return bare.stance;
  return NOUNS.find(([, pattern]) => pattern.test(words))?.[0] ?? null;
}
