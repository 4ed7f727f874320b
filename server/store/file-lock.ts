import { setTimeout as sleep } from 'node:timers/promises';
import { LedgerError } from '@/server/errors';
import { Database } from './sqlite/database';
import { isBusy } from './sqlite/error';

const RETRY_MS = 25;
const PATIENCE_MS = 5 * 60_000;

interface Holding {
  /** Others may hold it in this way at the same time. */
  isShared?: boolean;
  /** Waits for as long as it takes, unless this is aborted. */
  signal?: AbortSignal;
  onWait?: () => void;
}

/**
 * Runs `work` as the only holder of `file`, in any process. Not re-entrant. `activity` names
 * what holders do, such as "push or sync", for whoever waits in vain.
 *
 * The lock is SQLite's, on a file that stays empty. Node has no flock, and a lock file would need
 * a guess about when its owner died; the kernel frees this one at once.
 */
export async function withFileLock<T>(
  file: string,
  activity: string,
  work: () => Promise<T>,
  holding: Holding = {},
): Promise<T> {
  const lock = new Database(file, { timeout: 0 });
  try {
    if (!(await acquire(lock, holding))) throw stillHeld(activity);
    return await work();
  } finally {
    lock.close();
  }
}

async function acquire(lock: Database, { isShared, signal, onWait }: Holding): Promise<boolean> {
  const deadline = signal ? Infinity : performance.now() + PATIENCE_MS;
  const begin = isShared ? 'BEGIN; SELECT 1 FROM sqlite_schema' : 'BEGIN EXCLUSIVE';

  while (performance.now() < deadline && !signal?.aborted) {
    try {
      lock.exec(`PRAGMA journal_mode = MEMORY; ${begin}`);
      return true;
    } catch (error) {
      if (!isBusy(error)) throw error;
      if (lock.inTransaction) lock.exec('ROLLBACK');
    }
    onWait?.();
    await sleep(RETRY_MS * (1 + Math.random()));
  }
  return false;
}

function stillHeld(activity: string): LedgerError {
  return new LedgerError(
    'busy',
    `Another ${activity} of this project is still running.`,
    'Wait for it to finish, or stop the dlg process that runs it, then try again.',
  );
}
