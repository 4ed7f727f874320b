import { BUSY_TIMEOUT_MS } from '@/server/store/patience';
import { Connection } from '@/server/store/connection';
import { MIGRATIONS } from '@/server/store/migrations';
import type { Pace } from '@/server/store/pace';
import { Database } from '@/server/store/sqlite/database';
import { LOG_TABLES } from './tables';

/** The scratch's is also what a sort may take. The system holds the ledger's pages anyway. */
const CACHE_KIB = { main: 24 * 1024, ledger: 16 * 1024 };

/**
 * Does `work` on an empty ledger, `main`, with the real one attached as `ledger` and seen at one
 * moment. The log's tables are views of the real ones, so a fold reads them and cannot write them.
 * SQLite keeps the scratch in a file without a name, which bounds memory and leaves nothing behind.
 */
export async function onScratch<T>(
  ledgerFile: string,
  work: (scratch: Connection) => Promise<T>,
  pace?: Pace,
): Promise<T> {
  const database = new Database('', { timeout: BUSY_TIMEOUT_MS });
  try {
    database.exec(MIGRATIONS.join('\n'));
    // Lets a full-text index's own tables be copied.
    database.unsafeMode();
    database.exec('PRAGMA foreign_keys = OFF; PRAGMA main.journal_mode = OFF');

    database.attach(ledgerFile, 'ledger');
    for (const [schema, size] of Object.entries(CACHE_KIB))
      database.pragma(`${schema}.cache_size = -${size}`);
    for (const table of LOG_TABLES) {
      database.exec(`CREATE TEMP VIEW "${table}" AS SELECT * FROM ledger."${table}"`);
    }

    database.exec('BEGIN');
    return await work(new Connection(database, pace));
  } finally {
    database.close();
  }
}
