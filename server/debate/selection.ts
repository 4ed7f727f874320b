import { LedgerError } from '@/server/errors';
import { linesOf } from '@/server/problems/quotes/project-file';
import type { StoredReceipt } from './dossier';

/** One of the reply's unclear passages, the passage on a line, or any words, sought from a line on. */
export type Selection = { passage: number } | { words: string; line?: number } | { line: number };

export interface Selected {
  words: string;
  line: number;
  /** Whether the words take in these lines from end to end. */
  covers: (line: number, lastLine?: number) => boolean;
}

/** Finds a selection in the reply, so that what is placed is always its author's own words. */
export function select(body: string, receipt: StoredReceipt, selection: Selection): Selected {
  const lines = linesOf(body);
  if ('words' in selection) return selectWords(lines, selection.words, selection.line);

  if ('passage' in selection) {
    const passage = receipt.unclear[selection.passage];
    if (passage) return { words: passage.text, line: passage.line, covers: () => false };
    throw notInReply('such unclear passage');
  }

  const [first, last] = linesOfPassageAt(receipt, selection.line);
  // A redaction can take line ends out of the reply, and the receipt still has the passage's words.
  const unclear = receipt.unclear.filter(({ line }) => line === first).map(({ text }) => text);
  const words =
    [...new Set(unclear)].join('\n') ||
    lines
      .slice(first - 1, last)
      .join('\n')
      .trim();
  if (words === '') throw notInReply(`words on line ${selection.line}`);

  return {
    words,
    line: first,
    covers: (line, lastLine = line) => line >= first && lastLine <= last,
  };
}

/** A receipt with no marks, as in format 2, has a passage to each line. */
export function linesOfPassageAt({ marks }: StoredReceipt, line: number): [number, number] {
  const mark = marks.find((each) => each.line <= line && line <= each.lastLine);
  return mark ? [mark.line, mark.lastLine] : [line, line];
}

/** A browser or a shell changes line ends and spacing, so only the other characters are compared. */
function selectWords(lines: string[], words: string, from = 1): Selected {
  const sought = withoutSpace(words);
  const squeezed = lines.map(withoutSpace);
  const ends = [0];
  for (const { length } of squeezed) ends.push((ends.at(-1) ?? 0) + length);

  const start = sought === '' ? -1 : squeezed.join('').indexOf(sought, ends[from - 1] ?? Infinity);
  if (start === -1) throw notInReply('such words');

  return {
    words: words.replaceAll(/\r\n?/g, '\n').trim(),
    line: ends.findIndex((end) => end > start),
    covers: (line, lastLine = line) =>
      (ends[line - 1] ?? -1) >= start && (ends[lastLine] ?? Infinity) <= start + sought.length,
  };
}

function withoutSpace(text: string): string {
  return text.replaceAll(/\s+/g, '');
}

function notInReply(what: string): LedgerError {
  return new LedgerError(
    'not_found',
    `The reply has no ${what}.`,
    'Take the line or the words from the reply as it is stored. Nothing was placed.',
  );
}
