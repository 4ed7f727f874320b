import { stripVTControlCharacters } from 'node:util';

/** Without terminal escapes and control characters, so that it is safe to show anywhere. */
export function printable(text: string): string {
  return stripVTControlCharacters(text).replace(/[^\P{Cc}\n\t]/gu, '');
}

/** One printable line of modest length. */
export function oneLine(text: string, maxLength = 200): string {
  const line = printable(text.slice(0, maxLength * 4))
    .replace(/\s+/g, ' ')
    .trim();
  return line.length > maxLength ? `${line.slice(0, maxLength)}…` : line;
}

// eslint-disable-next-line no-control-regex -- finding an escape is the point
const UNFINISHED_ESCAPE = /\x1b(\[[\d;?]{0,32})?$/;

/** `printable` for text that arrives in pieces, where a piece may end inside an escape. */
export function printablePieces(onText: (text: string) => void): (piece: string) => void {
  let held = '';
  return (piece) => {
    const text = held + piece;
    held = UNFINISHED_ESCAPE.exec(text)?.[0] ?? '';

    const shown = printable(text.slice(0, text.length - held.length));
    if (shown) onText(shown);
  };
}

/** Joins pieces into lines, in time proportional to their size however long a line is. */
export class LineSplitter {
  private pending = '';

  constructor(private readonly onLine: (line: string) => void) {}

  write(piece: string): void {
    const lines = piece.split('\n');
    const unfinished = lines.pop() ?? '';
    for (const line of lines) {
      this.onLine(this.pending + line);
      this.pending = '';
    }
    this.pending += unfinished;
  }

  end(): void {
    if (this.pending) this.write('\n');
  }
}

/** The longest start of `text` that fits in `maxBytes` of UTF-8, ending on a whole character. */
export function cutToBytes(text: string, maxBytes: number): string {
  if (Buffer.byteLength(text) <= maxBytes) return text;
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(maxBytes));
  return text.slice(0, read);
}

/** The longest end of `text` that fits in `maxBytes` of UTF-8, starting on a whole character. */
export function lastBytes(text: string, maxBytes: number): string {
  const bytes = Buffer.from(text.slice(-maxBytes - 1));
  return bytes.toString('utf8', Math.max(0, bytes.length - maxBytes)).replace(/^\ufffd+/, '');
}

/** Words that a reply or an analysis has, and a tool's notice does not. */
export const SIGNS_OF_AN_ANSWER =
  /\b((DIS)?AGREE|PARTIAL|MATCHES|DIFFERS|[KN]\d+)\b|"(summary|title)"/;
