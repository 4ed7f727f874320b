import { append, type Draft } from './append';
import type { Connection } from './connection';
import type { Db } from './db';
import type { EventType, LoggedEvent, Origin } from './event';
import { refoldAll, refoldStreams } from './fold';
import { migrate } from './migrations';
import type { Pace } from './pace';
import { withLargeCache } from './page-cache';
import type { Projection } from './projection';
import { purgeDeleted } from './purge';
import type { Rows } from './rows';
import { savingLate } from './snapshots';
import { explainStorageError } from './storage-errors';
import { inBulk } from './text-indexes';
import { Transactions } from './transactions';
import type { Arrivals, Merged } from './union';

/** What a command has that must not load Prisma. */
export interface RowsTransaction {
  /** For reading, and for local tables. Projections change only through `append` and `union`. */
  rows: Rows;
  origin: Origin;
  projections: Projection[];
  /** Set if the transaction is part of long work. */
  pace?: Pace;
  append: <Data, TextName extends string>(
    eventType: EventType<Data, TextName>,
    draft: NoInfer<Draft<Data, TextName>>,
  ) => Promise<LoggedEvent<Data, TextName>>;
  /** Takes in events that were appended in another copy of the ledger. */
  union: (arrivals: Arrivals) => Promise<Merged>;
  /** Quickens work that appends about this many events, by saving snapshots and indexing at its end. */
  inBulk: <T>(events: number, work: () => Promise<T>) => Promise<T>;
  /** Makes the rows and snapshots of these streams again, after their texts have changed. */
  refold: (streams: Iterable<string>) => Promise<void>;
}

export interface Transaction extends RowsTransaction {
  /** The same tables as `rows`, through Prisma's client. */
  db: Db;
}

type Command<Tx, T> = (tx: Tx) => Promise<T>;
type AppendListener = (events: LoggedEvent[]) => void | Promise<void>;

/**
 * The ledger file. Reads have a connection of their own, and never wait for a writer. Reads take
 * turns, and so do writes: neither may be called from inside another of its kind, and both must be
 * short. Each method whose name ends in `Rows` does as its namesake does, without loading Prisma.
 */
export class Store {
  readonly #reads: Transactions;
  readonly #writes: Transactions;
  readonly #listeners: Set<AppendListener>;
  #borrowers = 0;

  private constructor(
    readonly file: string,
    readonly projections: Projection[],
    readonly pace?: Pace,
    original?: Store,
  ) {
    this.#reads = original ? original.#reads : new Transactions(file, 'read');
    this.#writes = original ? original.#writes : new Transactions(file, 'write');
    this.#listeners = original ? original.#listeners : new Set();
  }

  static async open(file: string, backupFolder: string, projections: Projection[]): Promise<Store> {
    const { needsRebuild } = await migrate(file, backupFolder).catch((error: unknown) => {
      throw explainStorageError(error, file);
    });

    const store = new Store(file, projections);
    if (needsRebuild) await store.#finishMigration();
    return store;
  }

  /** The same store for one piece of long work, whose transactions carry its pace. */
  pacedBy(pace: Pace): Store {
    return new Store(this.file, this.projections, pace, this);
  }

  /** Until `end`, a write waits for the lock however long another holds it. */
  waitOutLocksUntil(end: Promise<unknown>): void {
    this.#writes.waitOutLocksUntil(end);
  }

  /** For `work` that another thread of this process does on the file. Writes here wait for it. */
  lentTo<T>(work: Promise<T>): Promise<T> {
    this.waitOutLocksUntil(work);
    this.#borrowers += 1;
    return work.finally(() => (this.#borrowers -= 1));
  }

  get isLent(): boolean {
    return this.#borrowers > 0;
  }

  /** Sees one consistent moment. */
  read<T>(work: (db: Db) => Promise<T>): Promise<T> {
    return this.#reads.runWithDb(work, this.pace);
  }

  readRows<T>(work: (rows: Rows) => Promise<T>): Promise<T> {
    return this.#reads.run(({ rows }) => work(rows), this.pace);
  }

  /** All or nothing: events, rows and snapshots. Holds the write lock from its first read. */
  write<T>(origin: Origin, work: Command<Transaction, T>): Promise<T> {
    return this.#command(origin, (txOver) =>
      this.#writes.runWithDb((db, connection) => work({ ...txOver(connection), db }), this.pace),
    );
  }

  writeRows<T>(origin: Origin, work: Command<RowsTransaction, T>): Promise<T> {
    return this.#command(origin, (txOver) =>
      this.#writes.run((connection) => work(txOver(connection)), this.pace),
    );
  }

  /** What `write` would return, with nothing kept: for showing the person what an action will do. */
  rehearse<T>(origin: Origin, work: Command<Transaction, T>): Promise<T> {
    return undone(work, (doomed) => this.write(origin, doomed));
  }

  rehearseRows<T>(origin: Origin, work: Command<RowsTransaction, T>): Promise<T> {
    return undone(work, (doomed) => this.writeRows(origin, doomed));
  }

  /** For tables that are not part of the record, such as leases and live output. */
  writeLocal<T>(work: (db: Db) => Promise<T>): Promise<T> {
    return this.#writes.runWithDb(work, this.pace);
  }

  writeLocalRows<T>(work: (rows: Rows) => Promise<T>): Promise<T> {
    return this.#writes.run(({ rows }) => work(rows), this.pace);
  }

  /** @param condition Is awaited before the commit. If it throws, nothing is kept. */
  rebuild(condition?: () => Promise<void>): Promise<void> {
    return this.#writes.run(async (connection) => {
      await withLargeCache(connection, () => refoldAll(connection, this.projections));
      await condition?.();
    }, this.pace);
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

  /** Tells the listeners of a commit, which is acknowledged only when they have dealt with it. */
  async announce(events: LoggedEvent[]): Promise<void> {
    await Promise.all([...this.#listeners].map(async (listener) => listener(events)));
  }

  async close(): Promise<void> {
    await Promise.all([this.#reads.close(), this.#writes.close()]);
  }

  /** Lends `transact` the means to change the log, and follows up what it has committed. */
  async #command<T>(
    origin: Origin,
    transact: (txOver: (connection: Connection) => RowsTransaction) => Promise<T>,
  ): Promise<T> {
    const appended: LoggedEvent[] = [];
    const merges: Merged[] = [];

    const result = await transact((connection) => ({
      rows: connection.rows,
      origin,
      projections: this.projections,
      pace: this.pace,
      append: async (eventType, draft) => {
        const event = await append(connection.rows, this.projections, origin, eventType, draft);
        appended.push(event);
        return event;
      },
      union: async (arrivals) => {
        // Loaded late, because only an import or a sync needs it.
        const { union } = await import('./union');
        const merged = await withLargeCache(connection, () =>
          union(connection, this.projections, arrivals),
        );
        merges.push(merged);
        return merged;
      },
      inBulk: (events, bulkWork) =>
        inBulk(connection, events, () => savingLate(connection.rows, bulkWork)),
      refold: (streams) => refoldStreams(connection, this.projections, streams),
    }));

    // The write has succeeded, so it is not reported as failed. The next redaction purges again.
    if (merges.some(({ textRemoved }) => textRemoved))
      await purgeDeleted(this.file).catch(() => undefined);

    if (appended.length + merges.length > 0) await this.announce(appended);
    return result;
  }

  #finishMigration(): Promise<void> {
    return this.#writes.run(async (connection) => {
      // Nothing is pending if another process got the lock first.
      const { rows } = connection;
      const pending = await rows.pendingRebuild.deleteMany();
      if (pending.count === 0) return;
      await refoldAll(connection, this.projections);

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

/** The result of `work`, whose transaction is then rolled back. */
async function undone<Tx, T>(
  work: Command<Tx, T>,
  write: (doomed: Command<Tx, never>) => Promise<never>,
): Promise<T> {
  const rollback = new Error('The rehearsal is over.');
  let result: T | undefined;
  try {
    await write(async (tx) => {
      result = await work(tx);
      throw rollback;
    });
  } catch (error) {
    if (error !== rollback) throw error;
  }
  return result as T;
}
