import { PrismaBetterSqlite3 } from '@prisma/adapter-better-sqlite3';
import type { SqlDriverAdapter } from '@prisma/driver-adapter-utils';
import type Database from 'better-sqlite3';
import { BUSY_TIMEOUT_MS } from './patience';

/**
 * `secure_delete` must be on from the first write, or removed text would linger in free pages.
 * Without `fullfsync`, macOS leaves a commit in the drive's cache. Other systems ignore it.
 */
export const CONNECTION_PRAGMAS = `
  PRAGMA synchronous = FULL;
  PRAGMA fullfsync = ON;
  PRAGMA foreign_keys = ON;
  PRAGMA secure_delete = ON;
`;

export interface OpenDatabase {
  database: Database.Database;
  /** The same connection, as Prisma's client speaks to it. */
  driver: SqlDriverAdapter;
}

/** Prisma's adapter cannot be given a connection, so it opens the one that `Rows` uses too. */
export async function openDatabase(file: string, pragma: string): Promise<OpenDatabase> {
  const stock = new PrismaBetterSqlite3({
    url: file,
    fileMustExist: true,
    timeout: BUSY_TIMEOUT_MS,
  });
  const driver = await stock.connect();
  const { client: database } = driver as SqlDriverAdapter & { client: Database.Database };
  database.exec(`${CONNECTION_PRAGMAS} PRAGMA ${pragma}`);
  return { database, driver };
}
