import { rowsFrom } from './result-rows';
import {
  assignments,
  conditions,
  given,
  insertion,
  listOf,
  ordering,
  requireId,
  type Fields,
} from './row-sql';
import { SqlText } from './sql-text';
import type { Statement } from './sqlite/statement';

type Prepare = (sql: string) => Statement;

interface Query {
  where?: Fields;
  select?: Fields;
  orderBy?: Fields | Fields[];
  take?: number;
}

interface Count {
  count: number;
}

const SELECT = new SqlText('SELECT');
const INSERT = new SqlText('INSERT INTO');
const UPDATE = new SqlText('UPDATE');
const DELETE = new SqlText('DELETE FROM');

/* eslint-disable @typescript-eslint/require-await -- like Prisma, each operation rejects and never throws */
/** One table of `Rows`, whose type decides what may be asked. */
export class Table {
  constructor(
    private readonly name: string,
    private readonly prepare: Prepare,
  ) {}

  async create({ data }: { data: Fields }): Promise<Fields> {
    const { lastInsertRowid } = this.#insert(data);

    // Reading back what was just given would double the cost, and so would RETURNING.
    const omitted = this.#columns().filter((name) => data[name] === undefined);
    if (omitted.length === 0) return { ...data };

    const defaults = this.#selecting(omitted).add('WHERE rowid = ?');
    return { ...data, ...this.#query(defaults, [lastInsertRowid])[0] };
  }

  async createMany({ data }: { data: Fields | Fields[] }): Promise<Count> {
    const rows = listOf(data);
    for (const row of rows) this.#insert(row);
    return { count: rows.length };
  }

  async update({ where, data }: Query & { data: Fields }): Promise<Fields> {
    requireId(where);
    if (given(data).length === 0) return this.findUniqueOrThrow({ where });

    const [sql, values] = this.#update(where, data);
    return this.#one(this.#query(sql.add('RETURNING *'), values));
  }

  async updateMany({ where, data }: Query & { data: Fields }): Promise<Count> {
    return given(data).length === 0 ? { count: 0 } : this.#run(...this.#update(where, data));
  }

  async upsert(query: Query & { create: Fields; update: Fields }): Promise<Fields> {
    const { where, create, update } = query;
    requireId(where);
    const exists = (await this.count({ where })) > 0;
    return exists ? this.update({ where, data: update }) : this.create({ data: create });
  }

  async delete({ where }: Query): Promise<Fields> {
    requireId(where);
    const values: unknown[] = [];
    const sql = conditions(DELETE.name(this.name), where, values).add('RETURNING *');
    return this.#one(this.#query(sql, values));
  }

  async deleteMany({ where }: Query = {}): Promise<Count> {
    const values: unknown[] = [];
    return this.#run(conditions(DELETE.name(this.name), where, values), values);
  }

  async findMany(query: Query = {}): Promise<Fields[]> {
    return this.#select(query);
  }

  async findFirst(query: Query = {}): Promise<Fields | null> {
    return this.#select(query, 1)[0] ?? null;
  }

  async findFirstOrThrow(query: Query = {}): Promise<Fields> {
    return this.#one(this.#select(query, 1));
  }

  async findUnique(query: Query): Promise<Fields | null> {
    requireId(query.where);
    return this.#select(query)[0] ?? null;
  }

  async findUniqueOrThrow(query: Query): Promise<Fields> {
    requireId(query.where);
    return this.#one(this.#select(query));
  }

  async count({ where }: Query = {}): Promise<number> {
    const values: unknown[] = [];
    const sql = conditions(SELECT.add('count(*) AS count FROM').name(this.name), where, values);
    return (this.prepare(sql.text).get(values) as Count).count;
  }

  #insert(data: Fields): { lastInsertRowid: number } {
    const values: unknown[] = [];
    return this.prepare(insertion(INSERT.name(this.name), data, values).text).run(values);
  }

  #update(where: Fields | undefined, data: Fields): [SqlText, unknown[]] {
    const values: unknown[] = [];
    return [conditions(assignments(UPDATE.name(this.name), data, values), where, values), values];
  }

  #select({ where, select, orderBy, take }: Query, limit = take): Fields[] {
    // No type rules it out. Prisma would count from the end, and SQLite would give every row.
    if (limit && limit < 0) throw new RangeError(`A query cannot take ${limit} rows.`);

    const values: unknown[] = [];
    const all = this.#selecting(select && Object.keys(select));
    const sql = ordering(conditions(all, where, values), orderBy);
    if (limit === undefined) return this.#query(sql, values);

    // With a bare parameter as its limit, SQLite compiles the statement again at every run.
    return this.#query(sql.add('LIMIT +?'), [...values, limit]);
  }

  #selecting(columns?: string[]): SqlText {
    const sql = columns?.reduce((text, column) => text.name(column), SELECT) ?? SELECT.add('*');
    return sql.add('FROM').name(this.name);
  }

  #run({ text }: SqlText, values: unknown[]): Count {
    return { count: this.prepare(text).run(values).changes };
  }

  #query({ text }: SqlText, values: unknown[]): Fields[] {
    return rowsFrom(this.prepare(text), values);
  }

  #columns(): string[] {
    return this.prepare(this.#selecting().text)
      .columns()
      .map(({ name }) => name);
  }

  #one([row]: Fields[]): Fields {
    if (!row) throw new Error(`No such row was found in ${this.name}.`);
    return row;
  }
}
