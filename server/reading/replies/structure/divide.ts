import type { Keyed, KeyReader } from '../keys';
import { isProse, isTitle, PARAGRAPH_RANK, TITLE_RANK, type Line } from '../layout/line';
import { findVerdict, hasVerdictLabel } from '../verdicts/find-verdict';
import { withoutSeverityTag } from '../words/severity';
import { introducesOthers } from '../words/voice';
import type { Passage, Role } from './passage';
import { startsPoint } from './points';
import { dissents, isVerdictOf, keeps, reaches, startsNext } from './reach';
import { reportedList, reportedSection } from './reports';
import { keyedBy, splitStatements } from './statements';
import { announcesMore, FORMAT_LABEL, labelAt, meaningOf, withNumberedTitles } from './titles';

/** A frame that is no heading holds the paragraphs and bold titles below it. */
const FRAME_RANK = TITLE_RANK - 0.5;
const LONGEST_REPORT = 200;

/** Divides a reply into passages by its structure alone. Every line but a break is in one. */
export function divide(lines: Line[], keys: KeyReader): Passage[] {
  const statements = withNumberedTitles(lines, keys).flatMap((line) => splitStatements(line, keys));
  return new Divider(statements, keys).run();
}

class Divider {
  private readonly passages: Passage[] = [];
  /** The passages that the next line may belong to, outermost first. */
  private readonly stack: Passage[] = [];
  private index = 0;

  constructor(
    private readonly lines: Line[],
    private readonly keys: KeyReader,
  ) {}

  run(): Passage[] {
    for (let line; (line = this.lines[this.index]); this.index++) {
      const { top } = this;
      const isUnderline = line.text === '' && top?.head.last === line.number - 1;
      if (line.kind !== 'break') this.add(line);
      else if (top?.role !== 'frame' && !isUnderline) this.stack.pop();
    }
    return this.passages;
  }

  private get top(): Passage | undefined {
    return this.stack.at(-1);
  }

  private add(line: Line): void {
    while (this.top && !this.holds(this.top, line)) this.stack.pop();

    const { top } = this;
    const keyed = this.keyedAt(line);
    if (keyed && startsPoint(line, keyed, this.stack)) {
      // With "Verdict: …" above "Point: K1", a verdict may belong to the key above or below it.
      const above = this.lines[this.index - 1];
      const isInverted =
        !keyed.rest && !line.startsBlock && above?.startsBlock && hasVerdictLabel(above.text);
      const head = isInverted ? { ...line, ambiguous: true } : line;
      this.open('point', head, { keyed, opening: keyed.rest });
    } else if (!isProse(line) || !this.startsSection(line)) {
      const frame = this.top?.role === 'frame' ? this.top : this.top?.frame;
      const above = this.passages.at(-1);
      const closesList =
        line.kind === 'text' &&
        (above?.role === 'point' || (above?.role === 'concern' && above.head.kind === 'item'));
      if (top && top === this.top && top !== frame && !startsNext(top, line)) top.body.push(line);
      else this.open((closesList ? null : frame?.holds) ?? 'loose', line);
    }
  }

  /** A title reaches to the next title, and a mere lead-in to the end of its list. */
  private holds(passage: Passage, line: Line): boolean {
    if (passage.role !== 'frame') return reaches(passage, line, this.lines[this.index + 1]);

    const { kind, number } = passage.head;
    if (kind !== 'heading' && (line.follows ?? Infinity) <= number) return false;

    const isParagraph = line.rank <= PARAGRAPH_RANK && line.startsBlock && isProse(line);
    const isAfterList =
      isParagraph && this.lines[this.index - 1] !== passage.head && !this.keyedAt(line);
    return line.rank > rankOf(passage) && (isTitle(passage.head) || !isAfterList);
  }

  /** Quoting a point, as in an email, makes the text below an answer to it. */
  private keyedAt(line: Line | undefined): Keyed | null {
    if (line && isProse(line)) {
      return keyedBy(line.text, this.keys) ?? (isTitle(line) ? this.keys.inTitle(line.text) : null);
    }
    if (line?.kind !== 'quote') return null;

    const isUnderTitle = this.top?.role === 'point' && isTitle(this.top.head);
    const keyed = line.startsBlock && !isUnderTitle ? this.keys.leading(line.text) : null;
    return keyed && !keyed.inSentence && !findVerdict(keyed.rest) ? { ...keyed, rest: '' } : null;
  }

  /** Opens what a label, heading or lead-in announces, unless it is part of the passage around it. */
  private startsSection(line: Line): boolean {
    const { top } = this;
    const { text, kind } = line;
    const isMarked = isTitle(line) || text.endsWith(':');
    if (isMarked && introducesOthers(text) && this.takeReport(line)) return true;

    // Text copied from a rendered chat has titles without markup.
    const next = this.lines[this.index + 1];
    const isShort = kind === 'text' && /^[^.:!?|]{1,50}$/.test(text);
    const leadsIn = isMarked || (isShort && (next?.kind === 'item' || this.keyedAt(next) !== null));
    const label = labelAt(text);
    const meaning = leadsIn ? meaningOf(text) : null;
    if (top && (isVerdictOf(top, line) || keeps(top, line, label?.role ?? meaning?.holds)))
      return false;

    // Among concerns, "Missing timeout" is the title of one, and "Minor issues" of several.
    const isMore = meaning && !/^\d+\. /.test(text) && announcesMore(text.replace(/ \(.*/, ''));
    const isSeveral = meaning?.stance ?? (label?.opening === '' || isMore);
    const isMember = kind === 'title' ? meaning?.holds !== 'recap' : kind !== 'text';
    const isOneOfThem = top?.holds === 'concern' && isMember && !isSeveral;
    const above = this.passages.at(-1);
    const isNextItem =
      kind === 'item' && above?.role === 'concern' && above.head.rank === line.rank;
    const isList = meaning?.holds === 'concern' && text.endsWith(':') && !FORMAT_LABEL.test(text);

    if (label && !isList && (label.opening || (label.role !== 'concern' && kind !== 'item'))) {
      this.open(label.role, line, { opening: label.opening });
    } else if (withoutSeverityTag(text) !== text || (isNextItem && !meaning) || isOneOfThem) {
      this.open('concern', line);
    } else if (meaning ?? isTitle(line)) {
      this.open('frame', line, meaning ?? {});
    } else {
      // A lead-in that means nothing to the reader still ends the list of points above it.
      const group = this.stack.findLastIndex(({ stance }) => stance);
      if (leadsIn && group >= 0 && above?.role === 'point') this.stack.length = group;
      return false;
    }
    return true;
  }

  /** Takes in what is announced as another's view, an earlier one or an example. */
  private takeReport(leadIn: Line): boolean {
    const { top } = this;
    const below = this.lines.slice(this.index + 1, this.index + LONGEST_REPORT);
    const isKeyed = (line: Line | undefined): boolean => this.keyedAt(line) !== null;
    if (top && dissents(top) && below[0]?.kind === 'text' && below[0].startsBlock) return false;

    const isAtTop = this.passages.every(({ role }) => role !== 'point');
    const isSection = isTitle(leadIn) && top?.role !== 'point' && top?.holds !== 'concern';
    const body = isSection
      ? reportedSection(leadIn, below, isKeyed, isAtTop)
      : reportedList(below, isKeyed);
    if (body.length === 0) return false;

    this.open('recap', leadIn, { body });
    this.stack.pop();
    this.index += body.length;
    return true;
  }

  private open(role: Role, head: Line, more: Partial<Passage> = {}): void {
    const passage: Passage = { role, head, body: [], opening: head.text, ...more };
    while (this.top && rankOf(this.top) >= rankOf(passage)) this.stack.pop();

    if (this.top?.role === 'frame') passage.frame = this.top;
    this.passages.push(passage);
    this.stack.push(passage);
  }
}

function rankOf({ head, holds }: Passage): number {
  return holds && head.kind !== 'item' ? Math.min(head.rank, FRAME_RANK) : head.rank;
}
