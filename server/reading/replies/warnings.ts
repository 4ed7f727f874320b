import { LONGEST_LINE } from './layout/source-lines';
import type { Receipt } from './receipt';

interface Reading {
  written: string[];
  /** The numbers of the lines that were too long to read to their end. */
  long: number[];
  /** How many there were before the caps. */
  concerns: number;
  quotes: number;
}

export function warningsOn(receipt: Omit<Receipt, 'warnings'>, reading: Reading): string[] {
  const { written, long, concerns, quotes } = reading;
  const capped = (kept: unknown[], count: number, what: string): string | false =>
    count > kept.length && `Read only the first ${kept.length} of ${count} ${what}.`;
  const more = long.length > 1 ? ` and of ${long.length - 1} more` : '';

  return [
    capped(receipt.newPoints, concerns, 'new points'),
    capped(receipt.quotes, quotes, 'quotes'),
    long.length > 0 && `Read only the first ${LONGEST_LINE} characters of line ${long[0]}${more}.`,
    looksCutOff(written) && 'The reply looks cut off.',
  ].filter((warning) => warning !== false);
}

function looksCutOff(written: string[]): boolean {
  const fences = written.filter((line) => /^\s*```(?!`)[^`]*$/.test(line));
  const ending = (written.findLast((line) => line.trim() !== '') ?? '').trimEnd().slice(-40);
  if (fences.length % 2 === 1) return true;
  return (
    /(?:[,:(—–…]|\.{3}| -|\b(?:the|an|and|but|because|of))$/.test(ending) &&
    !/^\W*[A-Z]+:$/.test(ending)
  );
}
