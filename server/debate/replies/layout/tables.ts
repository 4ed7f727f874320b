import type { KeyReader } from '../keys';
import { verdictAt } from '../verdicts/phrases';
import { namesOthers, namesThePast } from '../verdicts/voice';
import { itemRank, type Line } from './line';

const MOST_CELLS = 30;
const BORDER = /^[\s|:+=\-─-╿]+$/;
const VERDICT_COLUMN = /\b(?:verdict|stance|vote|agree(?:ment)?)\b/i;
const OPINION_COLUMN =
  /\b(?:position|assessment|opinion|view|decision|response|call|take|me|mine|now|current)\b/i;
const NEUTRAL_COLUMN =
  /^$|status|result|reason|why|comment|note|rationale|review$|detail|feedback/i;
const TOPIC_COLUMN = /^(?:#|no\.?|topic|title|subject|claim|proposal|point|key|id)$/i;
const REFERENCE_COLUMN = /^(?:depends|related|see|blocks|priority|severity)/i;
const AUTHOR_COLUMN = /^(?:reviewer|model|author|agent|who|by|round)$/i;

/** Rewrites each row of a table, drawn with bars, boxes or tabs, as the line that it stands for. */
export function flattenTables(lines: Line[], keys: KeyReader): Line[] {
  let header: string[] = [];

  return lines.flatMap((line): Line[] => {
    if (line.kind === 'code' || line.kind === 'quote') return [line];
    if (BORDER.test(line.text)) return [];

    const cells = cellsOf(line, header);
    if (!cells) {
      header = [];
      return [line];
    }

    const keyColumn = cells.findIndex(
      (cell, index) => !REFERENCE_COLUMN.test(header[index] ?? '') && isKeyCell(cell, index, keys),
    );
    if (keyColumn < 0) {
      const labelled = cells.length === 2 && verdictAt(cells[1] ?? '') !== null;
      if (!labelled && (header.length === 0 || line.startsBlock)) header = cells;
      return [{ ...line, text: cells.join(labelled ? ': ' : ' | ') }];
    }

    const columns = header.length === cells.length ? header : [];
    const row = { ...line, ...readRow(cells, columns, keyColumn), rank: itemRank(1) };
    return [
      { ...row, kind: 'item' },
      { ...row, kind: 'break', raw: '', text: '' },
    ];
  });
}

function cellsOf({ text, raw }: Line, header: string[]): string[] | null {
  // A bar inside a code span, or escaped, belongs to its cell.
  const masked = text.replace(/`[^`]*`/g, (span) => span.replaceAll('|', '\0'));
  const drawn = /^[|│┃]/.test(text);
  if (!drawn && !text.includes('\t') && !masked.includes(' | ')) return null;

  const cells = masked
    .replace(/^[|│┃]|[|│┃]$/g, '')
    .split(/[|│┃\t]/, MOST_CELLS)
    .map((cell) => cell.replaceAll('\0', '|').trim());

  const surplus = header.length > 0 && cells.length > header.length && raw.includes('\\|');
  if (surplus) cells.push(cells.splice(header.length - 1).join(' | '));

  // `[K1] AGREE: a | b` is a sentence with a bar in it.
  return drawn || !/: \S/.test(cells[0] ?? '') || header.length > 0 ? cells : null;
}

function isKeyCell(cell: string, index: number, keys: KeyReader): boolean {
  const keyed = keys.leading(cell) ?? keys.afterTopic(cell);
  if (!keyed || (keyed.known.length === 0 && /^\W*P\d\W*$/.test(cell) && index > 0)) return false;
  return keyed.rest.trim() === '' || index === 0 || (index <= 2 && !keyed.inSentence);
}

function readRow(
  cells: string[],
  header: string[],
  keyColumn: number,
): Pick<Line, 'text' | 'ambiguous'> {
  const key = cells[keyColumn] ?? '';
  const others = cells
    .map((text, index) => ({ text, title: header[index] ?? '' }))
    .filter((_, index) => index !== keyColumn);
  const own = others.filter(({ title }) => !isForeignColumn(title) && !TOPIC_COLUMN.test(title));

  const surely = own.filter(({ title }) => VERDICT_COLUMN.test(title));
  const titled = surely.length > 0 ? surely : own.filter(({ title }) => OPINION_COLUMN.test(title));
  const worded = own.filter(({ text }) => verdictAt(text) !== null);
  const preferred = titled.length > 1 ? titled.filter((cell) => worded.includes(cell)) : titled;
  const [verdict, rival] = preferred.length > 0 ? preferred : worded;

  const reason = own
    .filter((cell) => cell !== verdict && cell.text !== '')
    .map((cell) => cell.text)
    .join(' — ');
  if (!verdict) return { text: `${key}: ${reason}`, ambiguous: own.length < others.length - 1 };

  const ambiguous =
    rival !== undefined ||
    verdict.text === '' ||
    /objection|critique/i.test(verdict.title) ||
    header.some((title) => AUTHOR_COLUMN.test(title)) ||
    !(titled.includes(verdict) || NEUTRAL_COLUMN.test(verdict.title)) ||
    (/status/i.test(verdict.title) && /^agreed$/i.test(verdict.text));

  const label = /^agree\b/i.test(verdict.title) ? 'Agree?' : 'Verdict:';
  return {
    text: `${key} — ${label} ${[verdict.text, reason].filter(Boolean).join(' — ')}`,
    ambiguous,
  };
}

function isForeignColumn(title: string): boolean {
  if (/^(?:my )?(?:verdict|stance)$|^reviewer(?:['’]s)? (?:verdict|stance)$/i.test(title))
    return false;
  return (
    namesOthers(title) || namesThePast(title) || /primary|\b(?:old|your|before)\b/i.test(title)
  );
}
