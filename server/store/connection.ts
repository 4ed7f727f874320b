import type { Sql } from '@prisma/client-runtime-utils';
import type Database from 'better-sqlite3';
import { Prisma } from './generated/browser';
import { rowsFrom } from './result-rows';
import { toSqlite } from './row-sql';
import type { Rows } from './rows';
import { Table } from './table';

const TABLES = Object.values(Prisma.ModelName).map((name) => ({
  name,
  key: name.charAt(0).toLowerCase() + name.slice(1),
}));

const compiled = new WeakMap<Database.Database, Map<string, Database.Statement>>();

/**
 * The direct way to a database, by which events are stored and folded. Prisma spends far longer on
 * a query than SQLite does, and a fold makes several for each event. It lasts for one transaction.
 */
export class Connection {
  readonly #statements: Map<string, Database.Statement>;
  #rows: Rows | undefined;
  #isReleased = false;

  constructor(private readonly database: Database.Database) {
    this.#statements = compiled.get(database) ?? new Map<string, Database.Statement>();
    compiled.set(database, this.#statements);
  }

  get rows(): Rows {
    return (this.#rows ??= this.#makeRows());
  }

  /** Each statement is compiled once, so values belong in parameters. */
  prepare<Result>(sql: string): Database.Statement<unknown[], Result> {
    this.requireOpen();

    let statement = this.#statements.get(sql);
    if (!statement) {
      statement = this.#compile(sql);
      this.#statements.set(sql, statement);
    }
    return statement as Database.Statement<unknown[], Result>;
  }

  requireOpen(): void {
    if (this.#isReleased) throw new Error('The transaction has ended.');
  }

  /** Work that outlives its transaction then fails, where it would have joined another's. */
  release(): void {
    this.#isReleased = true;
  }

  #makeRows(): Rows {
    const prepare = this.prepare.bind(this);
    const tables = TABLES.map(({ key, name }) => [key, new Table(name, prepare)]);
    return { ...Object.fromEntries(tables), $queryRaw: this.#queryRaw.bind(this) } as Rows;
  }

  /** Only a template's statement is kept: SQL that is put together may have any number of forms. */
  // eslint-disable-next-line @typescript-eslint/require-await -- like Prisma, it rejects and never throws
  async #queryRaw(given: TemplateStringsArray | Sql, ...values: unknown[]): Promise<unknown> {
    this.requireOpen();
    return 'raw' in given
      ? rowsFrom(this.prepare(given.join('?')), values.map(toSqlite))
      : rowsFrom(this.#compile(given.sql), given.values.map(toSqlite));
  }

  #compile(sql: string): Database.Statement {
    return this.database.prepare(sql).safeIntegers(false);
  }
}
