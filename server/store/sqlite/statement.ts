import type { DatabaseSyncInstance, StatementSyncInstance } from '@photostructure/sqlite';
import { named, naming } from './error';
import { asBytes, castingToText, holdsNul } from './nul-text';

const WRITES_ROWS = /^\s*(INSERT|REPLACE|UPDATE|DELETE|WITH)\b/i;

type Outcome = ReturnType<StatementSyncInstance['run']>;

interface Column {
  name: string;
  /** As its table declares it. A computed column has none. */
  type: string | null;
}

/** Parameters are given one by one, as one array, or as one object of names. */
export class Statement<Parameters extends unknown[] = unknown[], Result = unknown> {
  readonly #compiled: StatementSyncInstance;
  #columns: Column[] | undefined;
  #shape: 'object' | 'cells' | 'first cell' = 'object';

  constructor(
    private readonly database: DatabaseSyncInstance,
    private readonly sql: string,
  ) {
    this.#compiled = naming(() => database.prepare(sql));
  }

  /** From now on, each row is its first cell. */
  pluck(): this {
    this.#shape = 'first cell';
    return this;
  }

  /** From now on, each row is an array. */
  raw(): this {
    this.#shape = 'cells';
    return this;
  }

  columns(): Column[] {
    return (this.#columns ??= this.#compiled.columns());
  }

  run(...parameters: Parameters): { changes: number; lastInsertRowid: number } {
    const { changes, lastInsertRowid } = this.#call('run', parameters) as Outcome;
    return {
      // After any other statement, SQLite repeats the count of the last that wrote.
      changes: WRITES_ROWS.test(this.sql) ? Number(changes) : 0,
      lastInsertRowid: Number(lastInsertRowid),
    };
  }

  /** For reading only: the driver would not report that a write's own commit had failed. */
  get(...parameters: Parameters): Result | undefined {
    const cells = this.#call('get', parameters) as unknown[] | undefined;
    return cells && this.#rowOf(cells);
  }

  all(...parameters: Parameters): Result[] {
    return (this.#call('all', parameters) as unknown[][]).map((cells) => this.#rowOf(cells));
  }

  *iterate(...parameters: Parameters): Generator<Result, void> {
    const [statement, values] = this.#bound(parameters);
    let rows: IterableIterator<unknown> | undefined;
    try {
      rows = statement.iterate(...values);
      for (const cells of rows) yield this.#rowOf(cells as unknown[]);
    } catch (error) {
      // The driver does not reset after a failed step, and would fail the next call too.
      rows?.return?.();
      throw named(error);
    } finally {
      // This also keeps the statement from the collector, which its iterator does not.
      this.#release(statement);
    }
  }

  /** Frees it now. Otherwise that waits for the collector, and then for a turn of the event loop. */
  close(): void {
    this.#compiled.close();
  }

  #call(method: 'run' | 'get' | 'all', parameters: unknown[]): unknown {
    const [statement, values] = this.#bound(parameters);
    try {
      return statement[method](...values);
    } catch (error) {
      throw named(error);
    } finally {
      this.#release(statement);
    }
  }

  #release(statement: StatementSyncInstance): void {
    if (statement !== this.#compiled) statement.close();
  }

  #bound(parameters: unknown[]): [StatementSyncInstance, unknown[]] {
    const [first] = parameters;
    const values = Array.isArray(first) ? (first as unknown[]) : parameters;
    const byName = first?.constructor === Object ? first : undefined;
    // The driver would take it for a set of names, and move the other values up.
    if (!byName && values[0] instanceof Object && !ArrayBuffer.isView(values[0]))
      throw new TypeError(`An object cannot be bound to: ${this.sql}`);
    if (!(byName ? Object.values(byName) : values).some(holdsNul)) return [this.#compiled, values];

    const casting = naming(() => this.database.prepare(castingToText(this.sql, byName ?? values)));
    if (!byName) return [casting, values.map(asBytes)];

    const entries = Object.entries(byName).map(([name, value]) => [name, asBytes(value)]);
    return [casting, [Object.fromEntries(entries)]];
  }

  #rowOf(cells: unknown[]): Result {
    for (let index = 0; index < cells.length; index++) {
      if (typeof cells[index] === 'bigint') cells[index] = Number(cells[index]);
    }
    if (this.#shape !== 'object') return (this.#shape === 'cells' ? cells : cells[0]) as Result;

    const row: Record<string, unknown> = {};
    this.columns().forEach(({ name }, index) => (row[name] = cells[index]));
    return row as Result;
  }
}
