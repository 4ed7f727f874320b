import { setTimeout as sleep } from 'node:timers/promises';
import { LedgerError } from '@/server/errors';
import { aside } from './aside';
import { BUSY_TIMEOUT_MS } from './patience';
import { CONNECTION_PRAGMAS } from './pragmas';
import { Database } from './sqlite/database';
import { isBusy } from './sqlite/error';
import { explainStorageError } from './storage-errors';
import { reading } from './tips';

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
      db.exec(rebuildingOfIndexes(db));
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
export async function purgeInto(draft: string, to: string): Promise<void> {
  try {
    const sql = CONNECTION_PRAGMAS + reading(draft, rebuildingOfIndexes);
    await aside(draft, { name: 'vacuum', after: sql, to });
  } catch (error) {
    throw explainStorageError(error, to);
  }
}

function rebuildingOfIndexes(db: Database): string {
  return db
    .prepare<[], string>("SELECT name FROM sqlite_schema WHERE sql LIKE '%USING fts5(%'")
    .pluck()
    .all()
    .map((index) => `INSERT INTO "${index}" ("${index}") VALUES ('rebuild');`)
    .join('');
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
