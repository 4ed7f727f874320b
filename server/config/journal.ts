import { randomUUID } from 'node:crypto';
import { appendFile, readFile } from 'node:fs/promises';
import path from 'node:path';
import { z } from 'zod';
import { AUTHORITIES } from '@/machines/chart';
import { CHANNELS } from '@/server/store/event';
import { parseJsonOrNull } from './json-file';

// Settings and keys are kept outside every ledger, and can change where there is none. So the record
// of their changes is kept beside them, where restoring or copying a ledger does not touch it.

const author = z.object({
  /** Null when it is not established. `notAttributed` then says why. */
  authority: z.enum(AUTHORITIES).nullable(),
  notAttributed: z.string().optional(),
  channel: z.enum(CHANNELS).optional(),
  key: z.string().optional(),
});

const journalEntry = author.extend({
  id: z.string(),
  at: z.iso.datetime(),
  action: z.string(),
  subject: z.string(),
  reason: z.string(),
});

/** Who made a change. An event's origin is one. */
export type Author = z.infer<typeof author>;
export type JournalEntry = z.infer<typeof journalEntry>;
export type Happening = Pick<JournalEntry, 'action' | 'subject' | 'reason'>;

export const UNKNOWN_AUTHOR: Author = {
  authority: null,
  notAttributed: 'nothing says who asked for it',
};

/** For what a command does of its own accord, such as signing a browser in. */
export const BY_THE_COMMAND: Author = { authority: 'dlg', channel: 'cli' };

/** Never fails: the change has been made, and must not be reported as failed. */
export async function writeJournal(
  folder: string,
  by: Author,
  happenings: Happening[],
): Promise<void> {
  if (happenings.length === 0) return;

  const at = new Date().toISOString();
  const lines = happenings.map((happening) => {
    const entry: JournalEntry = { id: randomUUID(), at, ...happening, ...author.parse(by) };
    return `${JSON.stringify(entry)}\n`;
  });
  await appendFile(journalFile(folder), lines.join(''), { mode: 0o600 }).catch(() => undefined);
}

/** The complete lines, oldest first. None if the file is missing or out of this process's reach. */
export async function journalLines(folder: string): Promise<string[]> {
  const text = await readFile(journalFile(folder), 'utf8').catch(() => '');
  return text.split('\n').slice(0, -1);
}

/** Null for a damaged line. */
export function readJournalLine(line: string): JournalEntry | null {
  return parseJsonOrNull(journalEntry, line.trim());
}

export function journalFile(folder: string): string {
  return path.join(folder, 'audit.jsonl');
}
