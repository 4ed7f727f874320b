import type { Stance } from '@/machines/stance';
import type { Keyed, KeyReader } from './keys';
import { isLeadIn, isTitle, PARAGRAPH_RANK, TITLE_RANK, type Line } from './layout/line';
import { sectionAt, type Section } from './sections';
import { keyedBy, opensWithVerdict } from './statements';
import { findVerdict, hasVerdictLabel } from './verdicts/find-verdict';
import { groupStance } from './verdicts/groups';
import { introducesOthers } from './verdicts/voice';

/** What a reply says about one or more points: the line that names them, and the lines below. */
export interface Passage {
  keyed: Keyed;
  line: Line;
  body: Line[];
  /** The stance of the heading under which it is listed. */
  group: Stance | null;
}

export interface Parts {
  passages: Passage[];
  sections: Section[];
  /** The reviewer's own lines, each with the point that it stands under. */
  own: { line: Line; key: string | null }[];
}

type Scope = { rank: number } & (
  | { kind: 'point'; passage: Passage }
  | { kind: 'section'; section: Section }
  | { kind: 'group'; stance: Stance; used: boolean }
  /** Another's verdicts, earlier ones or an example. `last` is the latest line in it. */
  | { kind: 'foreign'; titled: boolean; last: Line | null }
  | { kind: 'other' }
);

const SUBTITLE = /^(?:reason|rationale|why|analysis|evidence|explanation|details|notes?)/i;
const PRIORITY_FINDING = /^\W{0,4}\[P\d\].*\S\.\w+:\d+/;

/** Works out which point or section each line belongs to. */
export function divide(lines: Line[], keys: KeyReader): Parts {
  const divider = new Divider(keys);
  for (const line of lines) divider.add(line);
  return divider.parts;
}

class Divider {
  readonly parts: Parts = { passages: [], sections: [], own: [] };
  /** The open scopes, outermost first. */
  private readonly scopes: Scope[] = [];

  constructor(private readonly keys: KeyReader) {}

  add(line: Line): void {
    const isProse = line.kind !== 'code' && line.kind !== 'quote' && line.kind !== 'break';
    const keyed = isProse ? keyedBy(line.text, this.keys) : null;
    if (this.staysForeign(line, keyed)) return;

    if (line.kind === 'break') this.endPoint(line);
    else if (!isProse) this.append(line);
    else if (keyed && this.startsPoint(line, keyed)) this.openPoint(line, keyed);
    else this.addUnkeyed(line);

    const point = this.scopes.findLast((scope) => scope.kind === 'point');
    this.parts.own.push({ line, key: point?.passage.keyed.known[0] ?? null });
  }

  private get top(): Scope | undefined {
    return this.scopes.at(-1);
  }

  /** A foreign heading reaches to the next heading, and a foreign lead-in over the next block. */
  private staysForeign(line: Line, keyed: Keyed | null): boolean {
    const scope = this.top;
    if (scope?.kind !== 'foreign') return false;

    const { last } = scope;
    const announces = !keyed && line.kind === 'text' && /^my |:$/i.test(line.text);
    const listGoesOn = keyed && last?.kind === 'text' && keyedBy(last.text, this.keys);
    const blockEnds = last && (line.startsBlock || last.kind === 'quote') && !listGoesOn;
    const ends = scope.titled
      ? isTitle(line) && line.rank <= scope.rank && !(keyed && line.kind === 'title' && !last)
      : line.rank <= scope.rank &&
        (line.kind === 'heading' || line.kind === 'item' || blockEnds || (announces && last));

    if (ends) {
      this.scopes.pop();
      return false;
    }

    scope.last = line;
    if (keyed)
      this.parts.passages.push({ keyed: { ...keyed, rest: '' }, line, body: [], group: null });
    else if (line.kind !== 'break') this.pointBelowTop()?.body.push({ ...line, kind: 'quote' });
    return true;
  }

  private pointBelowTop(): Passage | undefined {
    const scope = this.scopes.at(-2);
    return scope?.kind === 'point' ? scope.passage : undefined;
  }

  private startsPoint(line: Line, keyed: Keyed): boolean {
    if (opensWithVerdict(keyed)) return true;
    if (PRIORITY_FINDING.test(line.text)) return false;

    const outer = this.scopes.findLast((scope) => scope.rank < line.rank || line.kind === 'text');
    const judged = findVerdict(keyed.rest) !== null;
    if (outer?.kind === 'section' && !judged) {
      const listed = line.kind === 'item' && outer.section.name !== 'summary';
      return !listed && !keyed.inSentence && keyed.known.length > 0;
    }
    if (outer?.kind === 'point' && keyed.inSentence && !isTitle(line)) {
      return judged || (line.startsBlock && outer.rank >= PARAGRAPH_RANK && line.kind === 'text');
    }
    return keyed.known.length > 0 || judged || !keyed.inSentence;
  }

  private openPoint(line: Line, keyed: Keyed): void {
    // A group's members may be bold like the group's own title.
    while (this.top && this.top.rank >= line.rank) {
      if (this.top.kind === 'group' && line.kind !== 'heading' && this.top.rank < 9) break;
      this.scopes.pop();
    }

    const group = this.top?.kind === 'group' ? this.top : null;
    if (group) group.used = true;

    const mayBePriority = /^\W{0,4}\[P\d\]/.test(line.text);
    const stance = mayBePriority ? null : (group?.stance ?? null);
    const passage: Passage = { keyed, line, body: [], group: stance };
    this.parts.passages.push(passage);
    this.scopes.push({ kind: 'point', rank: line.rank, passage });
  }

  private addUnkeyed(line: Line): void {
    const section = sectionAt(line);
    if (section && !this.isLabelOfPoint(line)) {
      this.parts.sections.push(section);
      this.open({ kind: 'section', rank: line.rank, section });
      return;
    }

    const stance = isLeadIn(line) ? groupStance(line.text) : null;
    if (stance && !this.awaitsVerdict(line)) {
      const rank = line.kind === 'text' && line.rank === PARAGRAPH_RANK ? TITLE_RANK : line.rank;
      this.open({ kind: 'group', rank, stance, used: false });
      return;
    }

    if (!stance) this.closeFor(line);
    const inSection = this.top?.kind === 'section';
    const leadsIn = isTitle(line) || line.text.endsWith(':') || (isLeadIn(line) && !this.top);
    if (leadsIn && !inSection && introducesOthers(line.text)) {
      this.append({ ...line, kind: 'quote' });
      const titled =
        line.kind === 'heading' || (line.kind === 'title' && this.top?.kind !== 'point');
      this.scopes.push({
        kind: 'foreign',
        rank: titled ? line.rank : Math.max(line.rank, PARAGRAPH_RANK),
        titled,
        last: null,
      });
    } else if (isTitle(line) && !inSection && this.top?.kind !== 'point') {
      this.scopes.push({ kind: 'other', rank: line.rank });
    } else {
      this.append(line);
    }
  }

  /** "Solution: …" nested in a point is part of it. Only capitals start a section there. */
  private isLabelOfPoint(line: Line): boolean {
    const point = this.scopes.findLast((scope) => scope.kind === 'point' && scope.rank < line.rank);
    return point !== undefined && line.rank > PARAGRAPH_RANK && !/^\W*[A-Z]{3}/.test(line.text);
  }

  /** A bare "Disagree" is the verdict of the point above if that has none, and else a heading. */
  private awaitsVerdict(line: Line): boolean {
    const scope = this.top;
    if (scope?.kind !== 'point' || scope.passage.group) return false;
    if (scope.rank < Math.min(line.rank, TITLE_RANK)) return true;
    if (line.kind === 'heading' || /:$|points|ments?\b/i.test(line.text)) return false;
    return findVerdict(scope.passage.keyed.rest) === null;
  }

  /** Ends the scopes that an ordinary line cannot belong to. */
  private closeFor(line: Line): void {
    const continuesPoint = hasVerdictLabel(line.text) || SUBTITLE.test(line.text);
    if (continuesPoint && this.top?.kind === 'point') {
      if (this.top.rank <= line.rank || line.kind === 'title') return;
    }
    if (line.kind === 'title' && this.top?.kind === 'section' && this.top.section.name === 'new')
      return;
    if (line.kind !== 'text') return this.closeFrom(line.rank);

    // A paragraph carries on the point above it, but not an item nested in something else.
    while (this.top && this.top.rank > line.rank + (this.scopes.at(-2)?.kind === 'point' ? 0 : 1)) {
      this.scopes.pop();
    }

    // In a group it may be the next title, without its markup.
    const group = this.scopes.findLast((scope) => scope.kind === 'group');
    const underTitle = this.top?.kind === 'point' && this.top.rank <= TITLE_RANK;
    const apart = (line.startsBlock || isLeadIn(line)) && line.rank === PARAGRAPH_RANK;
    if (group?.used && apart && !underTitle) this.scopes.length = this.scopes.indexOf(group);
  }

  private endPoint(line: Line): void {
    const scope = this.top;
    const underlinesTitle =
      scope?.kind === 'point' &&
      line.rank === PARAGRAPH_RANK &&
      scope.passage.line.number === line.number - 1;
    const underlinesLabel =
      scope?.kind === 'section' &&
      scope.section.line.text === '' &&
      scope.section.body.length === 0;
    if (underlinesTitle || underlinesLabel) return;
    if (scope?.kind === 'point' || scope?.kind === 'section') this.scopes.pop();
  }

  private open(scope: Scope): void {
    this.closeFrom(scope.rank);
    this.scopes.push(scope);
  }

  private closeFrom(rank: number): void {
    while (this.top && this.top.rank >= rank) this.scopes.pop();
  }

  private append(line: Line): void {
    if (this.top?.kind === 'point') this.top.passage.body.push(line);
    if (this.top?.kind === 'section') this.top.section.body.push(line);
  }
}
