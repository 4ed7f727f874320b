import { isTitle, PARAGRAPH_RANK, type Line } from '../layout/line';

/** The lines that a heading or lead-in announces as another's, as earlier ones or as an example. */
export class ForeignStretch {
  private last: { line: Line; keyed: boolean } | null = null;

  constructor(
    private readonly leadIn: Line,
    /** A title reaches to the next title, and a mere lead-in over the next block. */
    private readonly isTitled: boolean,
    /** It stands in the text of a point or section, so the next point or label ends it. */
    private readonly isAside: boolean,
  ) {}

  /** Takes the line in, or returns false if the stretch ends before it. */
  takes(line: Line, keyed: boolean): boolean {
    if (this.isTitled ? this.endsTitle(line, keyed) : this.endsBlock(line, keyed)) return false;
    this.last = { line, keyed };
    return true;
  }

  private endsTitle(line: Line, keyed: boolean): boolean {
    const isBoldMember = keyed && line.kind === 'title';
    return isTitle(line) && line.rank <= this.leadIn.rank && !isBoldMember;
  }

  private endsBlock(line: Line, keyed: boolean): boolean {
    if (line.rank > Math.max(this.leadIn.rank, PARAGRAPH_RANK)) return false;

    if (line.kind === 'item') return true;
    if (!this.last) return line.kind === 'heading' && !keyed;

    const listGoesOn = keyed && this.last.keyed && this.last.line.kind === line.kind;
    if (listGoesOn) return false;

    if (this.isAside && (keyed || /^(?:EVIDENCE|NEW|OPEN|SOLUTION|Verdict):/.test(line.text)))
      return true;

    const announcesMore = !keyed && /^my |:$/i.test(line.text);
    return line.startsBlock || ['quote', 'break'].includes(this.last.line.kind) || announcesMore;
  }
}
