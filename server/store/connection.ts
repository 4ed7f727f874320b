import type { Sql } from '@prisma/client-runtime-utils';
import { Prisma } from './generated/browser';
import type { Pace } from './pace';
import { rowsFrom } from './result-rows';
import { toSqlite } from './row-sql';
import type { Rows } from './rows';
import type { Database } from './sqlite/database';
import type { Statement } from './sqlite/statement';
import { Table } from './table';

const TABLES = Object.values(Prisma.ModelName).map((name) => ({
  name,
  key: name.charAt(0).toLowerCase() + name.slice(1),
}));

const compiled = new WeakMap<Database, Map<string, Statement>>();

/**
 * The direct way to a database, by which events are stored and folded. Prisma spends far longer on
 * a query than SQLite does, and a fold makes several for each event. It lasts for one transaction.
 */
export class Connection {
  readonly #statements: Map<string, Statement>;
  #rows: Rows | undefined;
  #isReleased = false;

  constructor(
    private readonly database: Database,
    /** Set if the transaction is part of long work. */
    readonly pace?: Pace,
  ) {
    this.#statements = compiled.get(database) ?? new Map<string, Statement>();
    compiled.set(database, this.#statements);
  }

  get rows(): Rows {
    return (this.#rows ??= this.#makeRows());
  }

  /** Each statement is compiled once, so values belong in parameters. */
  prepare<Result>(sql: string): Statement<unknown[], Result> {
    this.requireOpen();

    let statement = this.#statements.get(sql);
    if (!statement) {
      statement = this.database.prepare(sql);
      this.#statements.set(sql, statement);
    }
    return statement as Statement<unknown[], Result>;
  }

  /** The statement is not kept, because SQL that is put together may have any number of forms. */
  once<T>(sql: string, use: (statement: Statement) => T): T {
    this.requireOpen();

    const statement = this.database.prepare(sql);
    try {
      return use(statement);
    } finally {
      statement.close();
    }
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
    return 'raw' in given
      ? rowsFrom(this.prepare(given.join('?')), values.map(toSqlite))
      : this.once(given.sql, (statement) => rowsFrom(statement, given.values.map(toSqlite)));
  }
}
