import { existsSync, mkdirSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { LedgerError } from '@/server/errors';
import { BUSY_TIMEOUT_MS } from './patience';
import { copyLedgerFile } from './copy';
import { CONNECTION_PRAGMAS } from './pragmas';
import { Database } from './sqlite/database';
import { isBusy } from './sqlite/error';

const FILES = import.meta.glob<string>('../../prisma/migrations/*/migration.sql', {
  query: '?raw',
  import: 'default',
  eager: true,
});

/** In the order of their folders' names. A file's `user_version` is how many of them it has had. */
export const MIGRATIONS: readonly string[] = Object.entries(FILES)
  .sort(([a], [b]) => (a < b ? -1 : 1))
  .map(([, sql]) => sql);

/**
 * Creates the file or brings it up to date. Any number of processes may race to do so. A migration
 * that adds projections leaves them empty, and asks for a rebuild with a row in `PendingRebuild`.
 */
export async function migrate(
  file: string,
  backupFolder: string,
  migrations = MIGRATIONS,
): Promise<{ needsRebuild: boolean }> {
  if (!existsSync(file)) mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });

  const db = new Database(file, { timeout: BUSY_TIMEOUT_MS });
  try {
    const found = versionOf(db, migrations);
    if (found > 0 && found < migrations.length) await backUp(file, backupFolder, found);

    // Also for a restored backup, which is kept in another mode.
    await switchToWal(db);
    if (found < migrations.length) applyMissing(db, migrations);
    return { needsRebuild: db.prepare('SELECT 1 FROM PendingRebuild').get() !== undefined };
  } finally {
    db.close();
  }
}

/** These copies are never rotated out, so a migration that fails again and again makes only one. */
async function backUp(file: string, backupFolder: string, format: number): Promise<void> {
  const tip = tipOf(file);
  const isSaved = (existsSync(backupFolder) ? readdirSync(backupFolder) : [])
    .filter((name) => name.startsWith(`format-${format}-`) && name.endsWith('.sqlite'))
    .some((name) => tip !== undefined && tipOf(path.join(backupFolder, name)) === tip);
  if (isSaved) return;

  const stamp = new Date().toISOString().replaceAll(':', '-');
  await copyLedgerFile(file, path.join(backupFolder, `format-${format}-${stamp}.sqlite`));
}

/** The running hash at the last event, which stands for the whole log. None if it is damaged. */
function tipOf(file: string): unknown {
  const db = new Database(file, { fileMustExist: true, timeout: BUSY_TIMEOUT_MS });
  try {
    if (db.pragma('quick_check(1)') !== 'ok') return undefined;
    return db.prepare('SELECT chain FROM Event ORDER BY seq DESC LIMIT 1').pluck().get() ?? '';
  } catch {
    return undefined;
  } finally {
    db.close();
  }
}

export function applyMissing(db: Database, migrations: readonly string[]): void {
  db.exec(CONNECTION_PRAGMAS);
  db.transaction(() => {
    // Read again under the lock: another process may have got here first.
    for (const sql of migrations.slice(versionOf(db, migrations))) db.exec(sql);
    db.pragma(`user_version = ${migrations.length}`);
  }, 'IMMEDIATE');
}

function versionOf(db: Database, migrations: readonly string[]): number {
  const version = db.pragma('user_version') as number;
  if (version <= migrations.length) return version;

  throw new LedgerError(
    'storage_failed',
    `${db.name} was written by a newer Decision Ledger (format ${version}; this one reads up to ${migrations.length}).`,
    'Update Decision Ledger. The file has not been changed.',
  );
}

/** SQLite does not wait for the lock that this switch needs, so racing processes must retry. */
async function switchToWal(db: Database): Promise<void> {
  const deadline = Date.now() + BUSY_TIMEOUT_MS;
  for (;;) {
    try {
      db.pragma('journal_mode = WAL');
      return;
    } catch (error) {
      if (!isBusy(error) || Date.now() > deadline) throw error;
      await new Promise((resolve) => setTimeout(resolve, 20));
    }
  }
}
