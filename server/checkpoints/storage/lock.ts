import path from 'node:path';
import { withFileLock } from '@/server/store/file-lock';
import { asLedgerError, createStore, type Store } from './layout';

/** Runs `work` as the only writer of the store, in any process. Not re-entrant. */
export async function withStoreLock<T>(
  store: Store,
  whatFailed: string,
  work: () => Promise<T>,
): Promise<T> {
  try {
    createStore(store);
    return await withFileLock(path.join(store.root, 'lock'), 'checkpoint or merge', work);
  } catch (error) {
    throw asLedgerError(error, whatFailed);
  }
}
