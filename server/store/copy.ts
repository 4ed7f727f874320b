import { randomUUID } from 'node:crypto';
import { chmod, mkdir, rename, rm } from 'node:fs/promises';
import path from 'node:path';
import { aside } from './aside';
import { Database } from './sqlite/database';

/** A consistent copy as one self-contained file, safe beside writers. It appears whole or not at all. */
export async function copyLedgerFile(from: string, to: string): Promise<void> {
  await mkdir(path.dirname(to), { recursive: true, mode: 0o700 });
  const partial = `${to}.${randomUUID()}.partial`;

  try {
    await aside(from, { name: 'copy', to: partial });
    await chmod(partial, 0o600);
    await rename(partial, to);
  } finally {
    // On a read-only disk even this fails, and would hide the cause.
    await rm(partial, { force: true }).catch(() => undefined);
  }
}

/**
 * To read a file in WAL mode, SQLite must write beside it. A backup has to be readable on a disk
 * that is full or read-only, so it leaves that mode until it is opened as a ledger again.
 */
export function sealCopy(file: string): void {
  const db = new Database(file, { fileMustExist: true });
  try {
    db.pragma('journal_mode = DELETE');
  } finally {
    db.close();
  }
}
