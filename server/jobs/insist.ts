import { setTimeout as sleep } from 'node:timers/promises';
import { LedgerError } from '@/server/errors';

/** A write that finds the lock free is over well before this. */
export const LOCK_PATIENCE_MS = 250;

const RETRY_MS = 1000;

/**
 * For a write that holds paid work or frees a job: a full disk or a locked file must delay it, not
 * lose it. Gives up at shutdown, which leaves the job to recovery.
 */
export async function insist<T>(write: () => Promise<T>, shutdown: AbortSignal): Promise<T> {
  for (;;) {
    try {
      return await write();
    } catch (error) {
      if (!isStorageFault(error) || shutdown.aborted) throw error;
      await sleep(RETRY_MS);
    }
  }
}

export function isStorageFault(error: unknown): boolean {
  return error instanceof LedgerError && error.code === 'storage_failed';
}
