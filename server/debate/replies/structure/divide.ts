import { isObjection } from '@/machines/stance';
import type { Keyed, KeyReader } from '../keys';
import { isProse, isTitle, PARAGRAPH_RANK, TITLE_RANK, type Line } from '../layout/line';
import { findVerdict, hasVerdictLabel } from '../verdicts/find-verdict';
import { verdictOf } from '../verdicts/judge';
import { verdictAt } from '../verdicts/phrases';
import { withoutSeverityTag } from '../words/severity';
import { introducesOthers, maySign } from '../words/voice';
import type { Passage, Role } from './passage';
import { keyedBy, splitStatements } from './statements';
import { announcesMore, labelAt, meaningOf } from './titles';

/** Titles and labels that go on with the point or concern above them. */
const SUBTITLE =
  /^\W*(?:(?:suggested|proposed|code|steps to|to) )?(?:reason|rationale|why|analysis|evidence|explanation|details|repro|sketch|fix|example|impact|severity|location|file|scenario|instead)/i;
const FORMAT_LABEL = /^\W*(?:SUMMARY|SOLUTION|NEW|OPEN)\b/;
/** A frame that is no heading holds the paragraphs and bold titles below it. */
const FRAME_RANK = TITLE_RANK - 0.5;

/** Divides a reply into passages by its structure alone. Every line but a break is in one. */
export function divide(lines: Line[], keys: KeyReader): Passage[] {
  const statements = lines.flatMap((line) => splitStatements(line, keys));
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
      if (line.kind !== 'break') this.add(line);
      else if (this.top?.role !== 'frame' && !this.underlinesTitle(line)) this.stack.pop();
    }
    return this.passages;
  }

  private get top(): Passage | undefined {
    return this.stack.at(-1);
  }

  private add(line: Line): void {
    while (this.top && !this.holds(this.top, line)) this.stack.pop();

    const keyed = this.keyedAt(line);
    if (keyed && this.startsPoint(line, keyed)) {
      // With "Verdict: …" above "Point: K1", a verdict may belong to the key above or below it.
      const above = this.lines[this.index - 1];
      const isInverted =
        !keyed.rest && !line.startsBlock && above?.startsBlock && hasVerdictLabel(above.text);
      this.open('point', isInverted ? { ...line, ambiguous: true } : line, {
        keyed,
        opening: keyed.rest,
      });
    } else if (!isProse(line) || !this.startsSection(line)) {
      this.addProse(line);
    }
  }

  /** Whether the line lies within the passage's reach. It may still start one of its own. */
  private holds(passage: Passage, line: Line): boolean {
    const { role, head } = passage;
    if (role === 'frame') {
      const isAfterList =
        !isTitle(head) &&
        line.rank <= PARAGRAPH_RANK &&
        line.startsBlock &&
        this.lines[this.index - 1] !== head;
      return line.rank > rankOf(passage) && !(isAfterList && isProse(line) && !this.keyedAt(line));
    }
    if (line.rank > head.rank) return true;
    if (isTitle(line)) {
      const goesOn =
        SUBTITLE.test(line.text) ||
        (role === 'point' && !verdictOf(passage) && hasVerdictLabel(line.text));
      const isOwn =
        line.kind === 'title'
          ? goesOn || this.isVerdictOf(passage, line)
          : goesOn && !isTitle(head) && dissents(passage);
      return isOwn && (role === 'point' || role === 'concern');
    }
    if (line.kind === 'item') return false;

    // Writers leave the text of a list item unindented, so it may lie one level too far out.
    const isLazy = !line.startsBlock || line.kind === 'code' || SUBTITLE.test(line.text);
    return (
      head.kind !== 'item' ||
      (line.rank === head.rank - 1 &&
        (isLazy || (this.lines[this.index + 1]?.rank === head.rank && !line.text.endsWith(':'))))
    );
  }

  /** Quoting a point, as in an email, makes the text below an answer to it. */
  private keyedAt(line: Line | undefined): Keyed | null {
    if (line?.kind !== 'quote') return line && isProse(line) ? keyedBy(line.text, this.keys) : null;

    const keyed = line.startsBlock ? this.keys.leading(line.text) : null;
    const isUnderTitle = this.top?.role === 'point' && isTitle(this.top.head);
    return keyed && !keyed.inSentence && !isUnderTitle && !findVerdict(keyed.rest)
      ? { ...keyed, rest: '' }
      : null;
  }

  private startsPoint(line: Line, keyed: Keyed): boolean {
    const { top } = this;
    const isKnown = keyed.known.length > 0;

    // Code reviews rank their findings as `[P1]`, `[P2]`, also when the board has such keys.
    if (
      /^\W{0,4}\[P\d\]/.test(line.text) &&
      (!isKnown || this.top?.holds === 'concern' || /\S\.\w+:\d/.test(line.text))
    )
      return verdictAt(keyed.rest)?.form === 'declared';
    const found = findVerdict(keyed.rest);
    if (found && (isKnown || (!keyed.inSentence && (!found.isLoose || !top || !dissents(top)))))
      return true;

    const isAmongConcerns = this.stack.some(({ holds }) => holds === 'concern');
    if (!isKnown)
      return (
        !keyed.inSentence &&
        !isAmongConcerns &&
        line.startsBlock &&
        (!top || (!dissents(top) && top.head.rank >= line.rank) || top.role === 'frame')
      );
    if (!top || top.role === 'frame')
      return !keyed.inSentence || top?.stance !== undefined || !isAmongConcerns;
    if (top.holds === 'open' || top.role === 'open' || top.role === 'solution' || dissents(top)) {
      return (
        !keyed.inSentence &&
        (line.kind !== 'item' ||
          (top.role === 'point' && top.head.rank === PARAGRAPH_RANK && keyed.bracketed))
      );
    }
    return (
      !keyed.inSentence ||
      (keyed.bracketed && top.role === 'point') ||
      (line.startsBlock && top.role === 'point' && top.head.rank === line.rank)
    );
  }

  /** Opens what a label, heading or lead-in announces, unless it is part of the passage around it. */
  private startsSection(line: Line): boolean {
    const { top } = this;
    const { text } = line;
    const label = labelAt(text);
    const next = this.lines[this.index + 1];
    const isBare =
      /^[^.:!?|]{1,50}$/.test(text) &&
      line.kind === 'text' &&
      (next?.kind === 'item' || this.keyedAt(next) !== null);
    const leadsIn = isTitle(line) || text.endsWith(':') || isBare;

    if (leadsIn && !isBare && introducesOthers(text) && this.takeReport(line)) return true;
    if (top && this.isVerdictOf(top, line)) return false;

    const meaning = leadsIn ? meaningOf(text) : null;
    const isInside = top !== undefined && ['point', 'concern', 'solution'].includes(top.role);
    if (isInside && !this.leaves(top, line, label?.role ?? meaning?.holds)) return false;

    // Among concerns, "Missing timeout" is the title of one, and "Minor issues" of several.
    const isOne =
      top?.holds === 'concern' &&
      !meaning?.stance &&
      label?.opening !== '' &&
      line.rank > rankOf(top) &&
      !announcesMore(text) &&
      (isTitle(line)
        ? line.kind === 'heading' || meaning?.holds !== 'recap'
        : line.kind === 'item');
    const isList = meaning?.holds === 'concern' || meaning?.stance !== undefined;
    if (
      label &&
      (label.opening !== '' || (label.role !== 'concern' && line.kind !== 'item')) &&
      !(isList && text.endsWith(':') && !FORMAT_LABEL.test(text))
    ) {
      this.open(label.role, line, { opening: label.opening });
    } else if (withoutSeverityTag(text) !== text || isOne) {
      this.open('concern', line);
    } else if (meaning ?? isTitle(line)) {
      this.open('frame', line, meaning ?? {});
    } else {
      // A lead-in that means nothing to the reader still ends the list of points above it.
      if (leadsIn && this.passages.at(-1)?.role === 'point') this.endGroup();
      return false;
    }
    return true;
  }

  /** Whether a label or lead-in within reach of a point or concern is no part of it. */
  private leaves(passage: Passage, line: Line, announced: Role | undefined): boolean {
    if (FORMAT_LABEL.test(line.text)) return announced !== undefined;
    if (passage.frame?.stance && !isTitle(passage.head) && line.rank <= PARAGRAPH_RANK) return true;
    if (!announced || line.rank > PARAGRAPH_RANK || announced === 'recap') return false;
    if (announced === 'concern' && announcesMore(line.text))
      return line.startsBlock || !dissents(passage);
    if (announced === 'summary')
      return !hasVerdictLabel(line.text) && !(/^summary/i.test(line.text) && isTitle(passage.head));
    return (
      !isTitle(passage.head) &&
      line.startsBlock &&
      (!dissents(passage) || /^(?:concerns|findings|open)/i.test(line.text))
    );
  }

  private addProse(line: Line): void {
    const { top } = this;
    if (top && top.role !== 'frame' && !this.startsNext(top, line)) top.body.push(line);
    else {
      const frame = top?.role === 'frame' ? top : top?.frame;
      this.open(frame?.holds ?? 'loose', line);
    }
  }

  /** A paragraph under a frame is a passage of its own, unless bold openings set the passages apart. */
  private startsNext({ role, head, opening, body }: Passage, line: Line): boolean {
    if (line.kind !== 'text' || line.rank !== head.rank || opening !== head.text) return false;

    const isBold = line.raw.startsWith('**') && !SUBTITLE.test(line.text);
    if (role !== 'concern') return line.startsBlock && role !== 'point';
    if (head.raw.startsWith('**'))
      return isBold && !/^\W*(?:recommend|suggest|problem|issue)/i.test(line.text);
    return (
      line.startsBlock && !SUBTITLE.test(line.text) && !(body.at(-1) ?? head).text.endsWith(':')
    );
  }

  /** Takes in what is announced as another's view, an earlier one or an example. */
  private takeReport(leadIn: Line): boolean {
    const rest = this.lines.slice(this.index + 1, this.index + 400);
    const first = rest[0];
    const isOwnTitle =
      isTitle(leadIn) && this.top?.role !== 'point' && this.top?.holds !== 'concern';
    const hasRival = rest.some(
      (line) => isTitle(line) && line.rank === leadIn.rank && /\b(?:my|mine)\b/i.test(line.text),
    );
    if (
      isOwnTitle
        ? maySign(leadIn.text) && !hasRival && !this.passages.some(({ role }) => role === 'point')
        : !this.keyedAt(first)
    )
      return false;
    if (
      !isOwnTitle &&
      this.top &&
      dissents(this.top) &&
      first?.kind === 'text' &&
      first.startsBlock
    )
      return false;

    const end = rest.findIndex((line) =>
      isOwnTitle
        ? (isTitle(line) &&
            line.rank <= leadIn.rank &&
            !(line.kind === 'title' && this.keyedAt(line))) ||
          FORMAT_LABEL.test(line.text)
        : line.rank <= (first?.rank ?? 0) &&
          line.kind !== 'break' &&
          !(line.kind === first?.kind && this.keyedAt(line)),
    );
    const body = rest.slice(0, end < 0 ? undefined : end);
    if (isOwnTitle && !body.some((line) => this.keyedAt(line))) return false;

    this.open('recap', leadIn, { body });
    this.stack.pop();
    this.index += body.length;
    return true;
  }

  /** A bare "Disagree" is the verdict of the point above if that has none, and else a heading. */
  private isVerdictOf(passage: Passage, line: Line): boolean {
    const isNextList =
      passage.frame?.holds && passage.frame.head.kind === line.kind && line.startsBlock;
    return (
      passage.role === 'point' &&
      !isNextList &&
      !verdictOf(passage) &&
      verdictAt(line.text) !== null &&
      !/:$|points/i.test(line.text)
    );
  }

  private underlinesTitle(line: Line): boolean {
    return (
      line.text === '' && this.top?.head.last === line.number - 1 && this.top.body.length === 0
    );
  }

  private endGroup(): void {
    const group = this.stack.findLastIndex(({ stance }) => stance);
    if (group >= 0) this.stack.length = group;
  }

  private open(role: Role, head: Line, more: Partial<Passage> = {}): void {
    const passage: Passage = { role, head, body: [], opening: head.text, ...more };
    while (this.top && rankOf(this.top) >= rankOf(passage)) this.stack.pop();

    if (this.top?.role === 'frame') passage.frame = this.top;
    this.passages.push(passage);
    this.stack.push(passage);
  }
}

function rankOf({ role, head, holds }: Passage): number {
  return role === 'frame' && holds && head.kind !== 'item'
    ? Math.min(head.rank, FRAME_RANK)
    : head.rank;
}

export function dissents(passage: Passage): boolean {
  const stance = passage.role === 'point' ? verdictOf(passage)?.stance : undefined;
  return passage.role === 'concern' || (stance !== undefined && isObjection(stance));
}
