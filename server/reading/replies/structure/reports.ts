import { isTitle, type Line } from '../layout/line';
import { maySign } from '../words/voice';
import { FORMAT_LABEL } from './titles';

type IsKeyed = (line: Line | undefined) => boolean;

/** The section that a title gives to another's verdicts, earlier ones or an example, if it has any. */
export function reportedSection(
  title: Line,
  below: Line[],
  isKeyed: IsKeyed,
  isAtTop: boolean,
): Line[] {
  const isPeer = (line: Line): boolean => isTitle(line) && line.rank <= title.rank;
  const hasOwnPart = below.some((line) => isPeer(line) && /\b(?:my|mine)\b/i.test(line.text));
  if (isAtTop && maySign(title.text) && !hasOwnPart) return [];

  const section = upTo(
    below,
    (line) =>
      FORMAT_LABEL.test(line.text) || (isPeer(line) && !(line.kind === 'title' && isKeyed(line))),
  );
  return section.some(isKeyed) ? section : [];
}

/** The same for a mere lead-in, which reaches over one list of points. */
export function reportedList(below: Line[], isKeyed: IsKeyed): Line[] {
  const [first] = below;
  if (!first || !isKeyed(first)) return [];

  const goesOn = (line: Line): boolean =>
    line.kind === 'break' || (line.kind === first.kind && isKeyed(line));
  return upTo(below, (line) => line.rank <= first.rank && !goesOn(line));
}

function upTo(lines: Line[], ends: (line: Line) => boolean): Line[] {
  const end = lines.findIndex(ends);
  return end < 0 ? lines : lines.slice(0, end);
}
