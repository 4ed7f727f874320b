import type { Keyed } from '../keys';
import { PARAGRAPH_RANK, type Line } from '../layout/line';
import { findVerdict } from '../verdicts/find-verdict';
import { verdictAt } from '../verdicts/phrases';
import type { Passage } from './passage';
import { dissents } from './reach';
import { labelAt } from './titles';

const PRIORITY_TAG = /^\W{0,4}\[P\d\]/;
const FILE_AND_LINE = /\S\.\w+:\d/;

/** Whether a line that opens with keys turns to those points, or only mentions them. */
export function startsPoint(line: Line, keyed: Keyed, around: Passage[]): boolean {
  const { inSentence, bracketed, rest } = keyed;
  const isKnown = keyed.known.length > 0;
  const isAmongConcerns = around.some(({ holds }) => holds === 'concern');
  const top = around.at(-1);
  const isInDissent = top !== undefined && dissents(top);

  // Code reviews rank their findings as `[P1]`, `[P2]`, also when the board has such keys.
  const isFinding = !isKnown || isAmongConcerns || FILE_AND_LINE.test(line.text);
  if (PRIORITY_TAG.test(line.text) && isFinding) return verdictAt(rest)?.form === 'declared';

  const found = findVerdict(rest);
  if (found && (isKnown || !(inSentence || (found.isLoose && (isInDissent || isAmongConcerns)))))
    return true;
  if (!isKnown) {
    if (labelAt(line.text)?.role === 'concern') return false;

    const isNested = top && top.role !== 'frame' && (isInDissent || top.head.rank < line.rank);
    return line.startsBlock && !inSentence && !isAmongConcerns && !isNested;
  }

  if (!top || top.role === 'frame')
    return !inSentence || !isAmongConcerns || top?.stance !== undefined;
  if (isInDissent || top.role === 'open' || top.role === 'solution') {
    const mayLeadIn = top.head.rank === PARAGRAPH_RANK && (top.role === 'point' || isAmongConcerns);
    return !inSentence && (line.kind !== 'item' || (bracketed && mayLeadIn));
  }
  return (
    !inSentence ||
    (top.role === 'point' && (bracketed || (line.startsBlock && top.head.rank === line.rank)))
  );
}
