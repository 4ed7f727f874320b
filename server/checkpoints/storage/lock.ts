import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Database from 'better-sqlite3';
import { LedgerError } from '@/server/errors';
import { asLedgerError, createStore, type Store } from './layout';

const RETRY_MS = 25;
const PATIENCE_MS = 5 * 60_000;

/**
 * Runs `work` as the only writer of the store, in any process. Not re-entrant.
 *
 * The lock is SQLite's, on a file that stays empty. Node has no flock, and a lock file would need
 * a guess about when its owner died; the kernel frees this one at once.
 */
export async function withStoreLock<T>(
  store: Store,
  whatFailed: string,
  work: () => Promise<T>,
): Promise<T> {
  let lock: Database.Database | undefined;
  try {
    createStore(store);
    lock = new Database(path.join(store.root, 'lock'), { timeout: 0 });
    await acquire(lock);
    return await work();
  } catch (error) {
    throw asLedgerError(error, whatFailed);
  } finally {
    lock?.close();
  }
}

async function acquire(lock: Database.Database): Promise<void> {
  const deadline = performance.now() + PATIENCE_MS;
  while (performance.now() < deadline) {
    try {
      lock.exec('PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE');
      return;
    } catch (error) {
      if (!(error instanceof Database.SqliteError) || error.code !== 'SQLITE_BUSY') throw error;
    }
    await sleep(RETRY_MS * (1 + Math.random()));
  }

  throw new LedgerError(
    'busy',
    'Another checkpoint or revert of this project has been running for several minutes.',
    'Wait for it to finish, or stop the dlg process that runs it, then try again.',
  );
}
