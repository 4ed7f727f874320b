import { LIST_MARKER, withoutEmphasis } from './inline';
import { roleOf, type Role } from './vocabulary';

/** A labelled value, such as `Status: accepted`. It keeps its links. */
export interface Field {
  role: Role;
  value: string;
}

const TABLE_RULE = /^[\s|:]*-[\s|:-]*$/;
/** `Date: 2024-03-07 · Status: Accepted`. */
const SEPARATOR = /\s[·•|]\s(?=[\p{L} -]{2,30}[:：])/u;

/** From plain lines, bullets, bold labels, headings, and tables that run down or across. */
export function fieldsIn(source: string[]): Field[] {
  const lines = source.map(withoutEmphasis);

  return lines.flatMap((line, index) => {
    const cells = cellsOf(line);
    const runsAcross = TABLE_RULE.test(lines[index + 1] ?? '') && cells.filter(roleOf).length > 1;
    if (runsAcross) {
      const values = cellsOf(lines[index + 2] ?? '');
      return cells.flatMap((label, column) => fieldOf(label, values[column]));
    }

    const inRow = fieldOf(cells[0], cells[1]);
    return inRow.length > 0 ? inRow : labelledIn(line, lines[index + 1] ?? '');
  });
}

export function fieldOf(label = '', value = ''): Field[] {
  const role = roleOf(label);
  return role && value.trim() !== '' ? [{ role, value: value.trim() }] : [];
}

function labelledIn(line: string, next: string): Field[] {
  const parts = line.replace(LIST_MARKER, '').replace(/^#+/, '').split(SEPARATOR);

  return parts.flatMap((part) => {
    const [label = '', value = ''] = part.split(/[:：](.*)/);
    const isBeneath = value.trim() === '' && !/[:：|]|^#/.test(next);
    return fieldOf(label, isBeneath ? next.replace(LIST_MARKER, '') : value);
  });
}

function cellsOf(line: string): string[] {
  const row = line.replaceAll(/<\/t[dh]>/gi, '|').replaceAll(/<\/?t[rdh]\b[^<>]*>/gi, '');
  const cells = row.trim().replace(/^\|/, '').split('|');
  return cells.length > 1 ? cells : [];
}
