import { BUSY_TIMEOUT_MS } from './patience';
import { Database } from './sqlite/database';
import { SqliteError } from './sqlite/error';

/** An event's place in a log. Its running hash stands for all that came before. */
export interface Tip {
  seq: number;
  chain: string;
}

export function holds(file: string, { seq, chain }: Tip): boolean | 'unreadable' {
  try {
    const sql = 'SELECT chain FROM Event WHERE seq = ?';
    return reading(file, (db) => db.prepare(sql).pluck().get(seq)) === chain;
  } catch (error) {
    if (!(error instanceof SqliteError)) throw error;
    // Whoever opens such a file says what is wrong with it.
    return 'unreadable';
  }
}

/** None for a file that has no event, or cannot be read. */
export function tipOf(file: string): Tip | undefined {
  try {
    const sql = 'SELECT seq, chain FROM Event ORDER BY seq DESC LIMIT 1';
    return reading(file, (db) => db.prepare<[], Tip>(sql).get());
  } catch (error) {
    if (!(error instanceof SqliteError)) throw error;
    return undefined;
  }
}

export function reading<T>(file: string, read: (db: Database) => T): T {
  const db = new Database(file, { fileMustExist: true, timeout: BUSY_TIMEOUT_MS });
  try {
    return read(db);
  } finally {
    db.close();
  }
}
