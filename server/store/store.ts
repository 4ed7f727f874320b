import { append, type Draft } from './append';
import type { Db } from './db';
import type { EventType, LoggedEvent, Origin } from './event';
import { refoldAll, refoldStreams } from './fold';
import { migrate } from './migrations';
import type { Projection } from './projection';
import { purgeDeleted } from './purge';
import type { Rows } from './rows';
import { explainStorageError } from './storage-errors';
import { inBulk } from './text-indexes';
import { Transactions } from './transactions';
import type { Arrivals, Merged } from './union';

export interface Transaction {
  /** For reading, and for local tables. Projections change only through `append` and `union`. */
  db: Db;
  /** The same tables, many times quicker to write, for the plain queries of bulk work. */
  rows: Rows;
  origin: Origin;
  append: <Data, TextName extends string>(
    eventType: EventType<Data, TextName>,
    draft: NoInfer<Draft<Data, TextName>>,
  ) => Promise<LoggedEvent<Data, TextName>>;
  /** Takes in events that were appended in another copy of the ledger. */
  union: (arrivals: Arrivals) => Promise<Merged>;
  /** Quickens work that appends about this many events, by indexing their texts at its end. */
  inBulk: <T>(events: number, work: () => Promise<T>) => Promise<T>;
  /** Makes the rows and snapshots of these streams again, after their texts have changed. */
  refold: (streams: Iterable<string>) => Promise<void>;
}

type AppendListener = (events: LoggedEvent[]) => void;

/**
 * The ledger file. A process has one connection, so `read` and `write` must not be called from
 * inside each other, and must be short: never wait in one for an agent or a person.
 */
export class Store {
  readonly #transactions: Transactions;
  readonly #listeners = new Set<AppendListener>();

  private constructor(
    readonly file: string,
    readonly projections: Projection[],
  ) {
    this.#transactions = new Transactions(file);
  }

  static async open(file: string, backupFolder: string, projections: Projection[]): Promise<Store> {
    const { needsRebuild } = await migrate(file, backupFolder).catch((error: unknown) => {
      throw explainStorageError(error, file);
    });

    const store = new Store(file, projections);
    if (needsRebuild) await store.#finishMigration();
    return store;
  }

  /** Sees one consistent moment, and never waits for another process. */
  read<T>(work: (db: Db) => Promise<T>): Promise<T> {
    return this.#transactions.run('read', work);
  }

  /** A read that does not load Prisma, for start-up and the commands that must be quick. */
  readRows<T>(work: (rows: Rows) => Promise<T>): Promise<T> {
    return this.#transactions.run('read', (_, { rows }) => work(rows));
  }

  /** All or nothing: events, rows and snapshots. Holds the write lock from its first read. */
  async write<T>(origin: Origin, work: (tx: Transaction) => Promise<T>): Promise<T> {
    const appended: LoggedEvent[] = [];
    const merges: Merged[] = [];

    const result = await this.#transactions.run('write', (db, connection) => {
      return work({
        db,
        rows: connection.rows,
        origin,
        append: async (eventType, draft) => {
          const event = await append(connection.rows, this.projections, origin, eventType, draft);
          appended.push(event);
          return event;
        },
        union: async (arrivals) => {
          // Loaded late, because only an import or a sync needs it.
          const { union } = await import('./union');
          const merged = await union(connection, this.projections, arrivals);
          merges.push(merged);
          return merged;
        },
        inBulk: (events, bulkWork) => inBulk(connection, events, bulkWork),
        refold: (streams) => refoldStreams(connection, this.projections, streams),
      });
    });

    // The write has succeeded, so it is not reported as failed. The next redaction purges again.
    if (merges.some(({ textRemoved }) => textRemoved))
      await purgeDeleted(this.file).catch(() => undefined);

    if (appended.length + merges.length > 0)
      for (const listener of this.#listeners) listener(appended);
    return result;
  }

  /** What `write` would return, with nothing kept: for showing the person what an action will do. */
  async rehearse<T>(origin: Origin, work: (tx: Transaction) => Promise<T>): Promise<T> {
    const rollback = new Error('The rehearsal is over.');
    let result: T | undefined;
    try {
      await this.write(origin, async (tx) => {
        result = await work(tx);
        throw rollback;
      });
    } catch (error) {
      if (error !== rollback) throw error;
    }
    return result as T;
  }

  /** For tables that are not part of the record, such as leases and live output. */
  writeLocal<T>(work: (db: Db, rows: Rows) => Promise<T>): Promise<T> {
    return this.#transactions.run('write', (db, { rows }) => work(db, rows));
  }

  rebuild(): Promise<void> {
    return this.#transactions.run('write', (_, connection) =>
      refoldAll(connection, this.projections),
    );
  }

  /** The `seq` of the newest event, whichever process wrote it. */
  head(): Promise<number> {
    return this.readRows(async (rows) => {
      const last = await rows.event.findFirst({ orderBy: { seq: 'desc' }, select: { seq: true } });
      return last?.seq ?? 0;
    });
  }

  /** Tells of this process's appends and merges, once committed. Returns the way to stop. */
  onAppend(listener: AppendListener): () => void {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  }

  close(): Promise<void> {
    return this.#transactions.close();
  }

  #finishMigration(): Promise<void> {
    return this.#transactions.run('write', async (db, connection) => {
      // Nothing is pending if another process got the lock first.
      const pending = await db.pendingRebuild.deleteMany();
      if (pending.count === 0) return;
      await refoldAll(connection, this.projections);

      const { rows } = connection;
      const origin: Origin = { actor: 'dlg', authority: 'dlg', channel: 'job' };
      for (const { afterUpgrade } of this.projections) {
        await afterUpgrade?.({
          rows,
          append: (...event) => append(rows, this.projections, origin, ...event),
        });
      }
    });
  }
}
