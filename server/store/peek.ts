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
