import { setTimeout as sleep } from 'node:timers/promises';
import { LedgerError } from '@/server/errors';
import { BUSY_TIMEOUT_MS } from './patience';
import { CONNECTION_PRAGMAS } from './pragmas';
import { Database } from './sqlite/database';
import { isBusy } from './sqlite/error';
import { explainStorageError } from './storage-errors';

const RETRY_MS = 50;

/**
 * Takes what has been deleted out of the file's bytes. `secure_delete` alone leaves the terms that
 * a search index is steered by, stale cells in pages that were split, and the write-ahead log.
 */
export async function purgeDeleted(file: string): Promise<void> {
  // It never blocks for a lock, which this process's own connection might be the one to hold.
  const db = new Database(file, { fileMustExist: true, timeout: 0 });
  try {
    await whenFree(file, () => {
      db.exec(CONNECTION_PRAGMAS);
      rebuildSearchIndexes(db);
    });
    await whenFree(file, () => void db.exec('VACUUM'));
    await whenFree(file, () => db.pragma('wal_checkpoint(TRUNCATE)') === 0);
  } finally {
    db.close();
  }
}

/**
 * The same for a draft that nobody else has open, and that is thrown away afterwards. Its pages are
 * written once, to `to`, where a purge in place writes each three times.
 */
export function purgeInto(draft: string, to: string): void {
  const db = new Database(draft, { fileMustExist: true });
  try {
    db.exec(CONNECTION_PRAGMAS);
    rebuildSearchIndexes(db);
    db.prepare('VACUUM INTO ?').run(to);
  } catch (error) {
    throw explainStorageError(error, to);
  } finally {
    db.close();
  }
}

function rebuildSearchIndexes(db: Database): void {
  const indexes = db.prepare<[], string>(
    "SELECT name FROM sqlite_schema WHERE sql LIKE '%USING fts5(%'",
  );
  for (const index of indexes.pluck().all()) {
    db.exec(`INSERT INTO "${index}" ("${index}") VALUES ('rebuild')`);
  }
}

/** Repeats `attempt` for as long as it meets a lock, or returns false. */
async function whenFree(file: string, attempt: () => boolean | undefined): Promise<void> {
  const deadline = Date.now() + BUSY_TIMEOUT_MS;

  while (Date.now() < deadline) {
    try {
      if (attempt() !== false) return;
    } catch (error) {
      if (!isBusy(error)) throw explainStorageError(error, file);
    }
    await sleep(RETRY_MS);
  }

  throw new LedgerError(
    'busy',
    `Another program is using ${file}, so removed text may still be in its bytes.`,
    'Close that program, or wait for it, and run the redaction again.',
  );
}
