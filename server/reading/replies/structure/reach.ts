// How far a passage reaches: which of the lines below it are still part of it.
import { isObjection } from '@/machines/stance';
import { isTitle, PARAGRAPH_RANK, type Line } from '../layout/line';
import { hasVerdictLabel } from '../verdicts/find-verdict';
import { verdictOf } from '../verdicts/judge';
import { verdictAt } from '../verdicts/phrases';
import type { Passage, Role } from './passage';
import { announcesMore, FORMAT_LABEL, meaningOf } from './titles';

/** Titles and labels that go on with the point or concern above them. */
const SUBTITLE =
  /^\W*(?:(?:suggested|proposed|code|steps to|to) )?(?:reason|rationale|why|analysis|evidence|explanation|details|repro|sketch|fix|example|impact|severity|location|file\b|scenario|instead)/i;

export function dissents(passage: Passage): boolean {
  const stance = passage.role === 'point' ? verdictOf(passage)?.stance : undefined;
  return passage.role === 'concern' || (stance !== undefined && isObjection(stance));
}

/** Whether the line lies within the passage's reach. It may still start one of its own. */
export function reaches(passage: Passage, line: Line, next: Line | undefined): boolean {
  const { head } = passage;
  if (!isTitle(head) && goesOnFromOutside(passage, line)) return false;
  if (line.rank > head.rank) return true;
  if (isTitle(line)) return isSubtitle(passage, line);
  if (head.kind !== 'item') return head.rank <= PARAGRAPH_RANK || line.rank === head.rank;

  // Writers leave the text of a list item unindented, so it may lie one level too far out.
  const isLazy = !line.startsBlock || line.kind === 'code' || SUBTITLE.test(line.text);
  const listGoesOn = next?.rank === head.rank && !line.text.endsWith(':');
  return line.rank === head.rank - 1 && (isLazy || listGoesOn);
}

/** A "3." with no "2." in the passage belongs to a list around it. */
function goesOnFromOutside({ body }: Passage, { ordinal = 0 }: Line): boolean {
  return ordinal > 1 && !body.some((each) => each.ordinal);
}

function isSubtitle(passage: Passage, line: Line): boolean {
  const { role, head } = passage;
  const { kind, text } = line;
  if (kind === 'heading') return SUBTITLE.test(text) && !isTitle(head) && dissents(passage);
  if (dissents(passage)) return SUBTITLE.test(text) || (text.endsWith(':') && !meaningOf(text));

  const labelsVerdict = hasVerdictLabel(text) && !verdictOf(passage);
  return role === 'point' && (SUBTITLE.test(text) || labelsVerdict || isVerdictOf(passage, line));
}

/** A bare "Disagree" is the verdict of the point above if that has none, and else a heading. */
export function isVerdictOf(passage: Passage, { kind, text, startsBlock }: Line): boolean {
  const { role, frame } = passage;
  const isNextList = frame?.holds && frame.head.kind === kind && startsBlock;
  if (role !== 'point' || isNextList || /:$|points/i.test(text)) return false;
  return verdictAt(text) !== null && !verdictOf(passage);
}

/** Whether a label or lead-in within reach of a point, concern or solution is part of it. */
export function keeps(passage: Passage, line: Line, announced: Role | undefined): boolean {
  const { role, head, frame } = passage;
  const { text, rank, startsBlock } = line;
  if (!['point', 'concern', 'solution'].includes(role)) return false;
  if (FORMAT_LABEL.test(text)) return !announced;
  if (role === 'concern' && announced === 'concern' && /^\w+ #?\d+\b/.test(text)) return false;
  if (frame?.stance && !isTitle(head) && rank <= PARAGRAPH_RANK) return false;
  if (!announced || announced === 'recap' || rank > PARAGRAPH_RANK) return true;

  if (announced === 'concern' && announcesMore(text)) return !startsBlock && dissents(passage);
  if (announced === 'summary') return hasVerdictLabel(text) || isTitle(head);
  if (isTitle(head) || !startsBlock) return true;
  return dissents(passage) && !/^(?:concerns|findings|open)/i.test(text);
}

/** A paragraph under a frame is a passage of its own, unless bold openings set the passages apart. */
export function startsNext(passage: Passage, line: Line): boolean {
  const { role, head, opening, body } = passage;
  const { kind, rank, raw, text, startsBlock } = line;
  if (opening !== head.text) return false;
  if (kind === 'item') return opensList(passage, line);
  if (kind !== 'text' || rank !== head.rank) return false;
  if (role !== 'concern') return startsBlock && role !== 'point';
  if (SUBTITLE.test(text)) return false;

  if (head.raw.startsWith('**')) return /^\*\*(?!recommend|suggest|problem|issue)/i.test(raw);
  return startsBlock && !(body.at(-1) ?? head).text.endsWith(':');
}

/** Under a heading of concerns, a plain paragraph and then numbered or bold items are a preface and the list. */
function opensList({ role, head, body, frame }: Passage, { ordinal, raw }: Line): boolean {
  const isPreface = head.kind === 'text' && body.length === 0 && !head.raw.startsWith('**');
  const isFirst = frame !== undefined && head.number <= frame.head.last + 2;
  return role === 'concern' && isPreface && isFirst && (ordinal === 1 || raw.startsWith('**'));
}
