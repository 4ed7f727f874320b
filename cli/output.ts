import { stripVTControlCharacters } from 'node:util';
import { LedgerError, messageOf } from '@/server/errors';

/** Paths, messages and agents' words must reach the terminal as text, never as its commands. */
export function plainText(text: string): string {
  return stripVTControlCharacters(text).replaceAll(/[^\P{Cc}\n\t]/gu, '');
}

export function print(text: string): void {
  process.stdout.write(`${plainText(text)}\n`);
}

export function printWarning(text: string): void {
  process.stderr.write(`warning: ${plainText(text)}\n`);
}

export function printError(error: unknown): void {
  const lines = [`error: ${messageOf(error)}`];

  if (error instanceof LedgerError) lines.push(error.fix);
  else if (process.env.DLG_DEBUG && error instanceof Error) lines.push(error.stack ?? '');
  else lines.push('To see where this happened, run the command again with DLG_DEBUG=1.');

  process.stderr.write(`${plainText(lines.join('\n'))}\n`);
}
