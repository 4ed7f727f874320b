import type { Stance } from '@/machines/stance';
import { isLeadIn, PARAGRAPH_RANK, TITLE_RANK, type Line } from '../layout/line';
import { hasVerdictLabel } from '../verdicts/find-verdict';
import type { Passage } from './parts';
import type { Section } from './sections';

export type Scope = { rank: number } & (
  | { kind: 'point'; passage: Passage }
  | { kind: 'section'; section: Section }
  | { kind: 'group'; stance: Stance; hasMembers: boolean }
  /** Under a title that means nothing to the reader. */
  | { kind: 'other' }
);

const SUBTITLE = /^(?:reason|rationale|why|analysis|evidence|explanation|details|notes?)/i;

/** The points, sections and groups that are open at a line, and the rules by which they end. */
export class Scopes {
  /** Outermost first. */
  private readonly stack: Scope[] = [];

  get top(): Scope | undefined {
    return this.stack.at(-1);
  }

  /** The innermost open point that a line of this rank could belong to. */
  point(rank = Infinity): Passage | undefined {
    const scope = this.stack.findLast((each) => each.kind === 'point' && each.rank < rank);
    return scope?.kind === 'point' ? scope.passage : undefined;
  }

  around(line: Line): Scope | undefined {
    return this.stack.findLast((scope) => scope.rank < line.rank || line.kind === 'text');
  }

  /** Whether the open point is an item in a list whose title is of the same rank as this one. */
  isListUnder(title: Line): boolean {
    const [outer, inner] = this.stack.slice(-2);
    const isItem = inner?.kind === 'point' && inner.passage.line.kind === 'item';
    return isItem && outer?.rank === title.rank;
  }

  push(scope: Scope): void {
    this.stack.push(scope);
  }

  append(line: Line): void {
    if (this.top?.kind === 'point') this.top.passage.body.push(line);
    if (this.top?.kind === 'section') this.top.section.body.push(line);
  }

  closeFrom(rank: number): void {
    this.closeWhile((scope) => scope.rank >= rank);
  }

  /** A group's members may be bold like the group's own title. */
  closeForPoint(line: Line): void {
    const keepsGroup = line.kind === 'title';
    this.closeWhile(
      ({ kind, rank }) =>
        rank >= line.rank && !(keepsGroup && kind === 'group' && rank === line.rank),
    );
  }

  /** A rule ends the point or section above it, unless it only underlines its title. */
  closeForBreak(line: Line): void {
    const { top } = this;
    if (top?.kind !== 'point' && top?.kind !== 'section') return;

    const opener = top.kind === 'point' ? top.passage.line : top.section.line;
    if (opener.number !== line.number - 1) this.stack.pop();
  }

  /** Ends the scopes that a line with no key or label of its own cannot belong to. */
  closeForProse(line: Line): void {
    const { top } = this;
    const continuesPoint = hasVerdictLabel(line.text) || SUBTITLE.test(line.text);
    const inReach = line.kind === 'title' || (top?.rank ?? 0) <= line.rank;
    if (top?.kind === 'point' && continuesPoint && inReach) return;
    if (top?.kind === 'section' && top.section.name === 'new' && line.kind === 'title') return;

    if (line.kind === 'text') this.closeForParagraph(line);
    else this.closeFrom(line.rank);
  }

  private closeForParagraph(line: Line): void {
    // Writers leave the text of a list item unindented, so it may lie one level too far out.
    this.closeWhile(({ rank }) => rank > line.rank + (this.stack.at(-2)?.kind === 'point' ? 0 : 1));

    const { top } = this;
    const underTitle = top?.kind === 'point' && top.rank <= TITLE_RANK;
    if (underTitle || line.rank !== PARAGRAPH_RANK) return;

    // Where points have no titles, this may be the next title without its markup.
    const group = this.stack.findLast((scope) => scope.kind === 'group');
    const looksLikeTitle = isLeadIn(line) && line.startsBlock && !line.text.endsWith(':');
    if (group?.hasMembers && (line.startsBlock || isLeadIn(line))) {
      this.stack.length = this.stack.indexOf(group);
    } else if (top?.kind === 'point' && top.passage.body.length > 0 && looksLikeTitle) {
      this.stack.pop();
    }
  }

  private closeWhile(ends: (scope: Scope) => boolean): void {
    while (this.top && ends(this.top)) this.stack.pop();
  }
}
