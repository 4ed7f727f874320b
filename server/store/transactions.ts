import { setTimeout as sleep } from 'node:timers/promises';
import { Mutex } from 'async-mutex';
import { BUSY_TIMEOUT_MS } from './patience';
import { Connection } from './connection';
import type { Db } from './db';
import type { Pace } from './pace';
import { CONNECTION_PRAGMAS } from './pragmas';
import { Database } from './sqlite/database';
import { isBusy } from './sqlite/error';
import { explainStorageError } from './storage-errors';

/** A read is a snapshot that cannot write. A write takes the lock at its start. */
const KINDS = {
  read: { pragma: 'query_only = ON', begin: 'BEGIN' },
  write: { pragma: 'busy_timeout = 0', begin: 'BEGIN IMMEDIATE' },
};

const LONGEST_PAUSE_MS = 25;

type Work<T> = (connection: Connection) => Promise<T>;

/**
 * One connection to a ledger file, on which transactions of one kind take turns.
 *
 * Those of Prisma's stock adapters would lose acknowledged writes in two ways. A query made while
 * one is open joins it, and vanishes if it rolls back. And they begin deferred, so one that reads
 * and then writes fails whenever another process wrote in between.
 */
export class Transactions {
  readonly #turn = new Mutex();
  #database: Database | undefined;
  #reasonsToWait = 0;

  constructor(
    private readonly file: string,
    private readonly kind: keyof typeof KINDS,
  ) {}

  run<T>(work: Work<T>, pace?: Pace): Promise<T> {
    return this.#inTurn(() => this.#run(work, pace));
  }

  runWithDb<T>(work: (db: Db, connection: Connection) => Promise<T>, pace?: Pace): Promise<T> {
    return this.#inTurn(async () => {
      // Before the lock is taken: it is slow, and other processes would be waiting.
      const withDb = await (await import('./prisma')).startPrisma();
      return this.#run((connection) => withDb(connection, (db) => work(db, connection)), pace);
    });
  }

  /** Until `end`, no transaction gives up waiting for the lock. */
  waitOutLocksUntil(end: Promise<unknown>): void {
    const over = (): void => void (this.#reasonsToWait -= 1);
    this.#reasonsToWait += 1;
    end.then(over, over);
  }

  close(): Promise<void> {
    return this.#turn.runExclusive(() => {
      this.#database?.close();
      this.#database = undefined;
    });
  }

  #inTurn<T>(work: () => Promise<T>): Promise<T> {
    return this.#turn.runExclusive(work).catch((error: unknown) => {
      throw explainStorageError(error, this.file);
    });
  }

  async #run<T>(work: Work<T>, pace?: Pace): Promise<T> {
    const { pragma } = KINDS[this.kind];
    const database = (this.#database ??= open(this.file, pragma));
    const connection = new Connection(database, pace);

    try {
      await this.#begin(database, pace);
      const result = await work(connection).finally(() => connection.release());
      // Whoever has asked it to stop by now must find the ledger as it was.
      await pace?.heed();
      database.exec('COMMIT');
      return result;
    } finally {
      // After some faults, such as a full disk, SQLite has already rolled back.
      if (database.inTransaction) database.exec('ROLLBACK');
    }
  }

  /** SQLite's own wait for the lock would stop the whole process, and its reads with it. */
  async #begin(database: Database, pace?: Pace): Promise<unknown> {
    const deadline = performance.now() + BUSY_TIMEOUT_MS;

    for (let pauseMs = 1; ; pauseMs = Math.min(2 * pauseMs, LONGEST_PAUSE_MS)) {
      try {
        return database.exec(KINDS[this.kind].begin);
      } catch (error) {
        // Long work shows that it waits, and waits until it is asked to stop.
        const goesOn =
          pace?.signal.aborted === false || this.#reasonsToWait > 0 || performance.now() < deadline;
        if (!isBusy(error) || !goesOn) throw error;
      }
      await pace?.step('Waiting for another write to the ledger');
      await sleep(pauseMs);
    }
  }
}

function open(file: string, pragma: string): Database {
  const database = new Database(file, { fileMustExist: true, timeout: BUSY_TIMEOUT_MS });
  try {
    return database.exec(`${CONNECTION_PRAGMAS} PRAGMA ${pragma}`);
  } catch (error) {
    database.close();
    throw error;
  }
}
