import type { Keyed, KeyReader } from '../keys';
import { isLeadIn, isTitle, PARAGRAPH_RANK, TITLE_RANK, type Line } from '../layout/line';
import { findVerdict } from '../verdicts/find-verdict';
import { groupStance } from '../verdicts/groups';
import { introducesOthers } from '../verdicts/voice';
import { ForeignStretch } from './foreign';
import type { Parts, Passage } from './parts';
import { Scopes } from './scopes';
import { sectionAt, type Section } from './sections';
import { keyedBy, opensWithVerdict, splitStatements } from './statements';

/** Code reviews rank their findings as `[P1]`, `[P2]`, also when the board has such keys. */
const PRIORITY_TAG = /^\W{0,4}\[P\d\]/;
const FILE_AND_LINE = /\S\.\w+:\d/;

/** Works out which point or section each line belongs to. */
export function divide(lines: Line[], keys: KeyReader): Parts {
  const divider = new Divider(keys);
  for (const line of lines) {
    for (const statement of sectionAt(line) ? [line] : splitStatements(line, keys)) {
      divider.add(statement);
    }
  }
  return divider.parts;
}

class Divider {
  readonly parts: Parts = { passages: [], sections: [], own: [] };
  private readonly scopes = new Scopes();
  private foreign: ForeignStretch | null = null;
  private hasGroups = false;

  constructor(private readonly keys: KeyReader) {}

  add(line: Line): void {
    const isProse = line.kind !== 'code' && line.kind !== 'quote' && line.kind !== 'break';
    const keyed = isProse ? keyedBy(line.text, this.keys) : null;

    if (this.foreign?.takes(line, keyed !== null)) {
      if (keyed) this.record({ ...keyed, rest: '' }, line);
      else this.scopes.append({ ...line, kind: 'quote' });
      return;
    }
    this.foreign = null;

    if (line.kind === 'break') this.scopes.closeForBreak(line);
    else if (line.kind === 'code') this.scopes.append(line);
    else if (line.kind === 'quote') this.addQuote(line);
    else if (keyed && this.startsPoint(line, keyed)) this.openPoint(line, keyed);
    else this.addUnkeyed(line);

    this.parts.own.push({ line, key: this.scopes.point()?.keyed.known[0] ?? null });
  }

  /** Quoting a point, as in an email, makes the text below an answer to it. */
  private addQuote(line: Line): void {
    const keyed = line.startsBlock ? this.keys.leading(line.text) : null;
    const point = this.scopes.point();

    if (keyed && !keyed.inSentence && !opensWithVerdict(keyed) && !findVerdict(keyed.rest)) {
      if (point && isTitle(point.line)) this.scopes.append(line);
      else this.openPoint({ ...line, rank: PARAGRAPH_RANK }, { ...keyed, rest: '' });
    } else if (this.keys.leading(line.text) && point && !isTitle(point.line)) {
      this.scopes.closeFrom(point.line.rank);
    } else {
      this.scopes.append(line);
    }
  }

  private startsPoint(line: Line, keyed: Keyed): boolean {
    if (opensWithVerdict(keyed)) return true;
    if (PRIORITY_TAG.test(line.text) && FILE_AND_LINE.test(line.text)) return false;
    if (findVerdict(keyed.rest)) return true;

    const around = this.scopes.around(line);
    if (around?.kind === 'section') {
      const isListed = line.kind === 'item' && around.section.name !== 'summary';
      return !isListed && !keyed.inSentence && keyed.known.length > 0;
    }
    if (around?.kind === 'point' && keyed.inSentence && !isTitle(line)) {
      return line.kind === 'text' && line.startsBlock && around.rank >= PARAGRAPH_RANK;
    }
    return keyed.known.length > 0 || !keyed.inSentence;
  }

  private openPoint(line: Line, keyed: Keyed): void {
    this.scopes.closeForPoint(line);
    const passage = this.record(keyed, line);

    const group = this.scopes.top;
    if (group?.kind === 'group') {
      const isAside = group.hasMembers && keyed.inSentence && line.kind === 'text';
      if (!isAside && !PRIORITY_TAG.test(line.text)) passage.group = group.stance;
      group.hasMembers = true;
      this.hasGroups = true;
    }
    this.scopes.push({ kind: 'point', rank: line.rank, passage });
  }

  private addUnkeyed(line: Line): void {
    // "Solution: …" nested in a point is part of it. Only capitals start a section there.
    const isNested = line.rank > PARAGRAPH_RANK && this.scopes.point(line.rank) !== undefined;
    const section = isNested && !/^\W*[A-Z]{3}/.test(line.text) ? null : sectionAt(line);
    const stance = isLeadIn(line) ? groupStance(line.text) : null;

    if (section) {
      this.openSection(section);
    } else if (!stance) {
      this.addProse(line);
    } else if (this.awaitsVerdict(line)) {
      // Below a titled list, it may as well be the title of the next list.
      if (this.scopes.isListUnder(line)) this.scopes.closeFrom(line.rank);
      else this.scopes.append(line);
    } else {
      const rank = line.rank === PARAGRAPH_RANK ? TITLE_RANK : line.rank;
      this.scopes.closeFrom(rank);
      this.scopes.push({ kind: 'group', rank, stance, hasMembers: false });
    }
  }

  private openSection(section: Section): void {
    this.parts.sections.push(section);
    this.scopes.closeFrom(section.line.rank);
    this.scopes.push({ kind: 'section', rank: section.line.rank, section });
    if (section.name !== 'summary') return;

    for (const line of splitStatements(section.line, this.keys)) {
      const keyed = keyedBy(line.text, this.keys);
      if (keyed && opensWithVerdict(keyed)) this.record(keyed, line);
    }
  }

  private addProse(line: Line): void {
    this.scopes.closeForProse(line);
    const around = this.scopes.top?.kind;
    const leadsIn = isTitle(line) || line.text.endsWith(':') || (isLeadIn(line) && !around);

    if (leadsIn && introducesOthers(line.text) && this.mayBeForeign()) {
      const isTitled = line.kind === 'heading' || (line.kind === 'title' && around !== 'point');
      this.foreign = new ForeignStretch(line, isTitled, around === 'point' || around === 'section');
      this.scopes.append({ ...line, kind: 'quote' });
    } else if (isTitle(line) && around !== 'section' && around !== 'point') {
      this.scopes.push({ kind: 'other', rank: line.rank });
    } else {
      this.scopes.append(line);
    }
  }

  /** The title of a new concern can say anything, and is still the reviewer's own. */
  private mayBeForeign(): boolean {
    const { top } = this.scopes;
    return top?.kind !== 'section' || top.section.name !== 'new';
  }

  /** A bare "Disagree" is the verdict of the point above if that has none, and else a heading. */
  private awaitsVerdict(line: Line): boolean {
    const { top } = this.scopes;
    if (top?.kind !== 'point' || top.passage.group) return false;
    if (top.rank < Math.min(line.rank, TITLE_RANK)) return true;
    if (this.hasGroups || line.kind === 'heading' || /:$|points|ments?\b/i.test(line.text))
      return false;
    return findVerdict(top.passage.keyed.rest) === null;
  }

  private record(keyed: Keyed, line: Line): Passage {
    const passage: Passage = { keyed, line, body: [], group: null };
    this.parts.passages.push(passage);
    return passage;
  }
}
