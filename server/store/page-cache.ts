import type { Connection } from './connection';

/** Room for most of the indexes of a large ledger, whose keys come in no order. */
const LARGE_KIB = 48 * 1024;

/** For a write that may touch much of the ledger. Memory is taken only as pages are used. */
export async function withLargeCache<T>(
  connection: Connection,
  work: () => Promise<T>,
): Promise<T> {
  const usual = connection.prepare<number>('PRAGMA cache_size').pluck().get();
  connection.prepare(`PRAGMA cache_size = -${LARGE_KIB}`).run();
  try {
    return await work();
  } finally {
    connection.prepare(`PRAGMA cache_size = ${usual}`).run();
  }
}
