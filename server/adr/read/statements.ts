import { LIST_MARKER, LONGEST_LINE, withoutEmphasis } from './inline';
import { roleOf } from './vocabulary';

const MOST_LINES = 200;
const BULLET = /^[\s>]*(?:[-*+]|\d{1,3}[.)])\s/;
/** A heading, a rule or a row of a table. */
const STANDS_ALONE = /^[\s>]*(?:#{1,6}\s|[-=]{3}|<\/?t[rdha])|^\s*\||^[^|]{1,30}\|/i;
const LABEL = /^([\p{L} _-]{1,30})[:：]/u;
/** Teams often put one such remark on each line, with no full stop. */
const NEW_REMARK =
  /^(?:Super[sc]e|Replace[sd]|Amend|Accepted|Approved|Proposed|Rejected|Deprecated|Ersetzt|\d{4}-\d\d-\d\d\W+\p{Lu})/u;
const UNFINISHED =
  /(?:\b(?:is|are|was|were|been|be|now|not|and|by|of|on|partly|partially)|[,(→>])$/i;
const ENDS_WITH_RELATION = /\b(?:(?:super[sc]ee?ded|replaced) by|super[sc]ee?des|replaces):?$/i;
const OPENS_WITH_RECORD = /^(?:\[|(?:adr|rfc)[ -]?\d)/i;

/** Each paragraph, list item and labelled value on one line, so that wrapping changes nothing. */
export function statementsIn(lines: string[]): string[] {
  const statements: string[] = [];
  let isOpen = false;
  /** `Superseded by:` may have its records in a list beneath it. Each then gets those words. */
  let relation = '';

  for (const line of lines.slice(0, MOST_LINES)) {
    const text = line.slice(0, LONGEST_LINE).replace(LIST_MARKER, '').trim();
    const last = statements.at(-1) ?? '';

    if (text === '') {
      isOpen = false;
    } else if (isOpen && continues(last, line, text)) {
      statements[statements.length - 1] = `${last} ${text}`.slice(0, LONGEST_LINE);
    } else {
      if (ENDS_WITH_RELATION.test(withoutEmphasis(last))) relation = last;
      if (!OPENS_WITH_RECORD.test(text)) relation = '';
      statements.push(`${relation} ${text}`.trim());
      isOpen = !STANDS_ALONE.test(line);
    }
  }
  return statements.map(withoutEmphasis);
}

function continues(last: string, line: string, text: string): boolean {
  if (BULLET.test(line) || STANDS_ALONE.test(line)) return false;

  const words = text.replaceAll('**', '');
  const [, label = ''] = LABEL.exec(words) ?? [];
  const before = last.replaceAll('**', '');
  if (UNFINISHED.test(before)) return !roleOf(label) || NEW_REMARK.test(words);
  if (roleOf(label) || /^\p{Lu}/u.test(label)) return false;
  // After a full stop the sentence is a new one anyway, and may go on from the one before.
  return /[.。:：]$/.test(before) || !NEW_REMARK.test(words);
}
