import path from 'node:path';
import type { DatabaseSyncInstance } from '@photostructure/sqlite';
import { driver } from './driver';
import { named, naming } from './error';
import { Statement } from './statement';

interface Opening {
  fileMustExist?: boolean;
  readonly?: boolean;
  /** How long to wait for a lock, in milliseconds. */
  timeout?: number;
}

/** One connection. Nothing outside this folder uses the driver, but the thread of `aside.ts`. */
export class Database {
  readonly #open: DatabaseSyncInstance;

  constructor(
    readonly name: string,
    { fileMustExist = false, readonly = false, timeout = 5000 }: Opening = {},
  ) {
    const { DatabaseSync } = driver();
    const location = fileMustExist ? existing(name, readonly ? 'ro' : 'rw') : name;

    this.#open = naming(
      () =>
        new DatabaseSync(location, {
          readOnly: readonly,
          timeout,
          defensive: true,
          returnArrays: true,
          // Otherwise one integer above 2^53 would make its row unreadable. Rows get numbers.
          readBigInts: true,
        }),
    );
  }

  get inTransaction(): boolean {
    return this.#open.isOpen && this.#open.isTransaction;
  }

  prepare<Parameters extends unknown[] | object = unknown[], Result = unknown>(
    sql: string,
  ): Statement<Parameters extends unknown[] ? Parameters : [Parameters], Result> {
    return new Statement(this.#open, sql);
  }

  exec(sql: string): this {
    naming(() => this.#open.exec(sql));
    return this;
  }

  /** Gives the first cell of its answer. */
  pragma(text: string): unknown {
    return this.prepare(`PRAGMA ${text}`).pluck().all()[0];
  }

  /** Never creates the file. */
  attach(file: string, schema: string): void {
    this.prepare(`ATTACH ? AS ${schema}`).run(existing(file));
  }

  transaction<T>(work: () => T, kind: 'DEFERRED' | 'IMMEDIATE' = 'DEFERRED'): T {
    this.exec(`BEGIN ${kind}`);
    try {
      const result = work();
      this.exec('COMMIT');
      return result;
    } finally {
      // After some faults, such as a full disk, SQLite has already rolled back.
      if (this.inTransaction) this.exec('ROLLBACK');
    }
  }

  /** Allows what can damage a file, such as writing a full-text index's own tables. */
  unsafeMode(): this {
    this.#open.enableDefensive(false);
    return this;
  }

  async backup(to: string): Promise<void> {
    try {
      await driver().backup(this.#open, to);
    } catch (error) {
      throw named(error);
    }
  }

  close(): void {
    if (this.#open.isOpen) this.#open.close();
  }
}

/** Only as a URI can a file be opened without being created. */
export function existing(file: string, mode: 'rw' | 'ro' = 'rw'): string {
  return `file:${encodeURIComponent(path.resolve(file))}?mode=${mode}`;
}
