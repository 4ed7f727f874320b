import { existsSync, statSync } from 'node:fs';
import { messageOf } from '@/server/errors';
import { MEBIBYTE } from '@/server/limits';
import { BUSY_TIMEOUT_MS } from './patience';
import { aside } from './aside';
import { MIGRATIONS } from './migrations';
import { Database } from './sqlite/database';
import { SqliteError } from './sqlite/error';
import { explainStorageError } from './storage-errors';

export type LedgerHealth =
  | { state: 'healthy'; format: number; events: number }
  | { state: 'missing' }
  /** The file exists and holds no ledger. */
  | { state: 'empty' }
  | { state: 'newer'; format: number }
  | { state: 'damaged'; cause: string };

/** A plain `SQLITE_ERROR` here means that a table has gone. */
const SIGNS_OF_DAMAGE = /^SQLITE_(CORRUPT|NOTADB|ERROR)/;

/**
 * Changes nothing. `thorough` reads every page, which takes time on a large ledger. A file that is
 * locked or out of reach may be perfectly sound, so that is thrown, not reported as damage.
 */
export function checkLedgerFile(file: string, { thorough = true } = {}): LedgerHealth {
  if (!existsSync(file)) return { state: 'missing' };

  let db: Database | undefined;
  try {
    db = new Database(file, { fileMustExist: true, timeout: BUSY_TIMEOUT_MS });
    const format = db.pragma('user_version') as number;
    if (format === 0) return { state: 'empty' };
    if (format > MIGRATIONS.length) return { state: 'newer', format };

    const verdict = thorough ? db.pragma('quick_check(1)') : 'ok';
    if (verdict !== 'ok') return { state: 'damaged', cause: String(verdict) };

    const events = db.prepare('SELECT coalesce(max(seq), 0) FROM Event').pluck().get() as number;
    return { state: 'healthy', format, events };
  } catch (error) {
    return asDamage(error, file);
  } finally {
    db?.close();
  }
}

/** Whether reading every page would take long enough to notice. */
export function isLarge(file: string): boolean {
  return (statSync(file, { throwIfNoEntry: false })?.size ?? 0) > 8 * MEBIBYTE;
}

/** The thorough check, for a process that has other things to do meanwhile. */
export async function checkLedgerFileAside(file: string): Promise<LedgerHealth> {
  const health = checkLedgerFile(file, { thorough: false });
  if (health.state !== 'healthy') return health;

  try {
    const verdict = await aside(file, { name: 'check' });
    return verdict === 'ok' ? health : { state: 'damaged', cause: String(verdict) };
  } catch (error) {
    return asDamage(error, file);
  }
}

function asDamage(error: unknown, file: string): LedgerHealth {
  const code = error instanceof SqliteError ? error.code : '';
  if (!SIGNS_OF_DAMAGE.test(code)) throw explainStorageError(error, file);
  return { state: 'damaged', cause: messageOf(error) };
}
