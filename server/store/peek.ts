import { MIGRATIONS } from './migrations';
import type { Rows } from './rows';
import { Transactions } from './transactions';

/** One read of a ledger file of the present format, which is neither created nor migrated. */
export async function peek<T>(file: string, query: (rows: Rows) => Promise<T>): Promise<T> {
  const transactions = new Transactions(file, 'read');
  try {
    return await transactions.run(({ rows }) => query(rows));
  } finally {
    await transactions.close();
  }
}

/** The same for any ledger file. Null if it has another format, or has yet to be rebuilt for this one. */
export function peekIfCurrent<T>(
  file: string,
  query: (rows: Rows) => Promise<T>,
): Promise<T | null> {
  return peek(file, async (rows) => {
    const [found] = await rows.$queryRaw<{ user_version: number }[]>`PRAGMA user_version`;
    const isCurrent = found?.user_version === MIGRATIONS.length;
    return isCurrent && (await rows.pendingRebuild.count()) === 0 ? query(rows) : null;
  });
}
