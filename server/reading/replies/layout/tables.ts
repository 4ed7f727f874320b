import type { KeyReader } from '../keys';
import { verdictAt, verdictInSlot } from '../verdicts/phrases';
import { namesFault } from '../words/signs';
import { namesOthers, namesThePast } from '../words/voice';
import { isProse, itemRank, type Line } from './line';

const BORDER = /^[\s|:+=\-─-╿]+$/;
const VERDICT_COLUMN = /\b(?:verdict|stance|vote|disposition|agree(?:ment)?)\b/i;
const OWN_COLUMN =
  /\b(?:position|assessment|opinion|view|decision|response|call|take|me|my|mine|now|current|status|result|resolution)\b/i;
const TOPIC_COLUMN = /^(?:#|no\.?|topic|title|subject|claim|proposal|point|key|id)$/i;
const CLAIM_COLUMN = /\b(?:finding|issue|item|question|recommendation|suggestion)\b/i;
const MISGIVING_COLUMN = /^(?:risks?|concerns|caveats?|conditions?|reservations?)$/i;
const REFERENCE_COLUMN = /^(?:depends|related|see|blocks|priority|severity)/i;
const AUTHOR_COLUMN = /^(?:reviewer|model|author|agent|who|by|round)$|agree with the objection/i;

/** Rewrites each row of a table, drawn with bars, boxes or tabs, as the item that it stands for. */
export function flattenTables(lines: Line[], keys: KeyReader): Line[] {
  let header: string[] = [];

  return lines.flatMap((line, index): Line[] => {
    if (!isProse(line)) return [line];
    if (BORDER.test(line.text)) return [];

    if (line.startsBlock) header = [];
    const cells = cellsOf(line, header);
    if (!cells) return [line];

    const keyColumn = keyColumnOf(cells, header, keys);
    const next = lines[index + 1];
    if (keyColumn < 0 && header.length === 0 && next && !next.startsBlock) {
      const isHeader =
        BORDER.test(next.text) || keyColumnOf(cellsOf(next, cells) ?? [], cells, keys) >= 0;
      if (isHeader) header = cells;
      if (isHeader) return [];
    }

    const row = { ...line, kind: 'item', rank: itemRank(1), startsBlock: true } as const;
    if (keyColumn >= 0)
      return [
        { ...row, ...readRow(cells, header, keyColumn) },
        { ...row, kind: 'break' },
      ];

    const text = cells
      .filter((cell) => !/^\d*$/.test(cell))
      .join(cells.length === 2 ? ': ' : ' — ');
    return [header.length > 0 ? { ...row, text } : line];
  });
}

function cellsOf({ text, raw }: Line, header: string[]): string[] | null {
  // A bar inside a code span, or escaped, belongs to its cell.
  const masked = text.replace(/`[^`]*`/g, (span) => span.replaceAll('|', '\0'));
  const drawn = /^[|│┃]/.test(text);
  if (!drawn && !text.includes('\t') && !masked.includes(' | ')) return null;

  const cells = masked
    .replace(/^[|│┃]|[|│┃]$/g, '')
    .split(/[|│┃\t]/)
    .map((cell) => cell.replaceAll('\0', '|').trim());

  const width = header.length > 0 && raw.includes('\\|') ? header.length : 30;
  if (cells.length > width) cells.push(cells.splice(width - 1).join(' | '));

  // `[K1] AGREE: a | b` is a sentence with a bar in it.
  return drawn || !/: \S/.test(cells[0] ?? '') || header.length > 0 ? cells : null;
}

function keyColumnOf(cells: string[], header: string[], keys: KeyReader): number {
  return cells.findIndex((cell, index) => {
    const keyed = keys.leading(cell) ?? keys.afterTopic(cell);
    if (!keyed || REFERENCE_COLUMN.test(header[index] ?? '')) return false;
    return (
      index === 0 ||
      (keyed.known.length > 0 && (keyed.rest === '' || (index <= 2 && !keyed.inSentence)))
    );
  });
}

function readRow(
  cells: string[],
  header: string[],
  keyColumn: number,
): Pick<Line, 'text' | 'ambiguous'> {
  const key = cells[keyColumn] ?? '';
  const others = cells
    .map((text, index) => ({ text, title: header[index] ?? '' }))
    .toSpliced(keyColumn, 1);
  const own = others.filter(({ title }) => !isForeignColumn(title) && !TOPIC_COLUMN.test(title));

  const said = (cell: (typeof own)[number]): string =>
    /^agree\b.*\?/i.test(cell.title) ? `Agree? ${cell.text}` : cell.text;
  const worded = own.filter((cell) => {
    if (VERDICT_COLUMN.test(cell.title)) return verdictInSlot(said(cell));

    const found = verdictAt(said(cell));
    return found && (OWN_COLUMN.test(cell.title) || !(found.isLoose && found.form === 'sentence'));
  });
  const [verdict, rival] =
    [VERDICT_COLUMN, OWN_COLUMN]
      .map((column) => worded.filter(({ title }) => column.test(title)))
      .find((found) => found.length > 0) ?? worded;

  // What is agreed to is stated to the left of the verdict, and its "but" is no reservation.
  const agrees = verdict !== undefined && verdictAt(verdict.text)?.stance === 'AGREE';
  const isClaim = (cell: (typeof own)[number]): boolean =>
    agrees &&
    CLAIM_COLUMN.test(cell.title) &&
    own.indexOf(cell) < own.indexOf(verdict) &&
    own.at(-1) !== verdict;
  const reason = own.flatMap((cell) =>
    cell === verdict || isClaim(cell) || cell.text === '' ? [] : cell.text,
  );
  if (!verdict) return { text: `${key}: ${reason.join(' — ')}`, ambiguous: true };

  // In a matrix, with a column for each reviewer or each verdict, the other cells are blank or alike.
  const isTitled = /verdict|stance|vote|\?/i.test(verdict.title) || OWN_COLUMN.test(verdict.title);
  const ambiguous =
    (agrees && own.some(({ title, text }) => MISGIVING_COLUMN.test(title) && namesFault(text))) ||
    (rival !== undefined && verdictAt(rival.text)?.stance !== verdictAt(verdict.text)?.stance) ||
    (!isTitled && own.some(({ text, title }) => text === '' && title !== '')) ||
    (/status/i.test(verdict.title) && /^(?:agreed|disputed)$/.test(verdict.text)) ||
    header.some((title) => AUTHOR_COLUMN.test(title));
  return { text: `${key} — Verdict: ${[said(verdict), ...reason].join(' — ')}`, ambiguous };
}

function isForeignColumn(title: string): boolean {
  if (/\b(?:my|I)\b/i.test(title) && !namesThePast(title)) return false;
  return (
    namesOthers(title) || namesThePast(title) || /primary|\b(?:old|your|before)\b/i.test(title)
  );
}
