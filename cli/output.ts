import { styleText } from 'node:util';
import { printable } from '@/server/agents/output-text';
import { explanationOf, messageOf } from '@/server/errors';

/** Paths, messages and agents' words must reach the terminal as text, never as its commands. */
export function print(text: string): void {
  process.stdout.write(`${printable(text)}\n`);
}

/** For a field of a line or a table, where a line break or a tab would pose as another field. */
export function oneLine(text: string): string {
  return printable(text).replaceAll(/\s+/g, ' ').trim();
}

/** What is approved has to be seen whole, so characters that hide or reorder text are shown. */
export function spelledOut(text: string): string {
  const hidden = /[^\P{Cc}\n\t]|\p{Cf}/gu;
  return text.replaceAll(hidden, (char) => `\\u{${char.codePointAt(0)?.toString(16)}}`);
}

/** Byte for byte into a pipe or a file, where it is data. A terminal would act on its escapes. */
export function printExactly(text: string): void {
  if (process.stdout.isTTY) print(spelledOut(text.trimEnd()));
  else process.stdout.write(text);
}

export function printJson(value: unknown): void {
  process.stdout.write(`${withControlsEscaped(JSON.stringify(value, null, 2))}\n`);
}

/** Nothing is dropped: the control characters that JSON allows unescaped are escaped too. */
function withControlsEscaped(json: string): string {
  const escape = (char: string): string => `\\u00${char.charCodeAt(0).toString(16)}`;
  return json.replaceAll(/[\x7f-\x9f]/g, escape);
}

/** Indented under its heading. Nothing at all if it has no entry. */
export function printSection(heading: string, entries: string[]): void {
  if (entries.length === 0) return;
  print('');
  printHeading(heading);
  print(entries.join('\n').replaceAll(/^(?=.)/gm, '  '));
}

export function printHeading(text: string): void {
  const inColour = process.stdout.isTTY && process.stdout.hasColors();
  process.stdout.write(`${inColour ? styleText('bold', oneLine(text)) : oneLine(text)}\n`);
}

export function printTable(rows: string[][]): void {
  const cells = rows.map((row) => row.map(oneLine));
  const widthOf = (column: number): number =>
    Math.max(...cells.map((row) => row[column]?.length ?? 0));
  const widths = cells[0]?.map((_cell, column) => widthOf(column)) ?? [];

  for (const row of cells) {
    const padded = row.map((cell, column) => cell.padEnd(widths[column] ?? 0));
    print(padded.join('  ').trimEnd());
  }
}

/** For the reader, and kept out of a pipe's way. */
export function printNotice(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}

export function printWarning(text: string): void {
  process.stderr.write(`warning: ${printable(text)}\n`);
}

export function printError(error: unknown): void {
  const explained = explanationOf(error);
  const lines = [`error: ${messageOf(explained ?? error)}`];

  if (explained) lines.push(explained.fix);
  else if (process.env.DLG_DEBUG && error instanceof Error) lines.push(error.stack ?? '');
  else lines.push('To see where this happened, run the command again with DLG_DEBUG=1.');

  process.stderr.write(`${printable(lines.join('\n'))}\n`);
}

/** A reader that leaves early, as in `dlg ... | head -1`, or a closed terminal is no failure. */
export function tolerateClosedOutput(): void {
  for (const stream of [process.stdout, process.stderr]) {
    stream.on('error', (error: NodeJS.ErrnoException) => {
      if (error.code !== 'EPIPE' && error.code !== 'EIO') throw error;
    });
  }
}
