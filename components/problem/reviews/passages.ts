import type { ReplyPage } from './reply-pages';
import type { Reply } from './types';

type Mark = Reply['receipt']['marks'][number];
type Marked = Pick<Reply, 'body' | 'receipt'>;

/** A run of lines that belong together. Its `kind` is null if the reader did not mark it. */
export interface Passage extends Omit<Mark, 'kind'> {
  kind: Mark['kind'] | null;
  /** Those of its lines that are on the page. */
  rows: { line: number; text: string }[];
}

/** The lines of one page, in their passages. Blank lines between passages are left out. */
export function passagesOn({ firstLine, lines }: ReplyPage, reply: Marked): Passage[] {
  const end = firstLine + lines.length;
  const marks = marksOf(reply).filter(({ line, lastLine }) => line < end && lastLine >= firstLine);
  const passages: Passage[] = [];

  lines.forEach((text, offset) => {
    const line = firstLine + offset;
    const open = passages.at(-1);
    if (open && line <= open.lastLine) return void open.rows.push({ line, text });
    if (text.trim() === '') return;

    const mark = marks.find((each) => each.line <= line && line <= each.lastLine);
    passages.push({ ...(mark ?? oneLine(null, line)), rows: [{ line, text }] });
  });
  return passages;
}

function marksOf({ body, receipt }: Marked): Omit<Passage, 'rows'>[] {
  const { marks, stances, newPoints, quotes } = receipt;
  const lastMarked = marks.at(-1)?.lastLine;

  // A redaction can take line ends out of the reply, and the marks would then be on other words.
  if (lastMarked) return lastMarked > body.trimEnd().split(/\r\n?|\n/).length ? [] : marks;

  // A reply that was stored without marks still says on which line each thing was found.
  return [
    ...stances.map(({ line }) => ({
      ...oneLine('stance', line),
      keys: stances.filter((each) => each.line === line).map(({ key }) => key),
    })),
    ...newPoints.map(({ line }) => oneLine('concern', line)),
    ...quotes.map(({ line, key }) => ({ ...oneLine('evidence', line), keys: key ? [key] : [] })),
  ];
}

function oneLine(kind: Passage['kind'], line: number): Omit<Passage, 'rows'> {
  return { kind, keys: [], line, lastLine: line };
}
