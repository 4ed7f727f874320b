import { randomUUID } from 'node:crypto';
import { chmod, mkdir, rename, rm } from 'node:fs/promises';
import path from 'node:path';
import Database from 'better-sqlite3';
import { BUSY_TIMEOUT_MS } from './adapter';

/** A consistent copy as one self-contained file, safe beside writers. It appears whole or not at all. */
export async function copyLedgerFile(from: string, to: string): Promise<void> {
  await mkdir(path.dirname(to), { recursive: true, mode: 0o700 });
  const partial = `${to}.${randomUUID()}.partial`;

  const source = new Database(from, { fileMustExist: true, timeout: BUSY_TIMEOUT_MS });
  try {
    // An open read pins one snapshot; without it, every outside write would restart the copy.
    source.exec('BEGIN');
    source.pragma('schema_version');
    await source.backup(partial);
    await chmod(partial, 0o600);
    await rename(partial, to);
  } finally {
    source.close();
    await rm(partial, { force: true });
  }
}
