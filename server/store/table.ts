import type Database from 'better-sqlite3';
import { resultColumnsOf, rowsFrom } from './result-rows';
import {
  assignments,
  conditions,
  given,
  ordering,
  quoted,
  requireId,
  toSqlite,
  type Fields,
} from './row-sql';

type Prepare = (sql: string) => Database.Statement;

interface Query {
  where?: Fields;
  select?: Fields;
  orderBy?: Fields | Fields[];
  take?: number;
}

interface Count {
  count: number;
}

/* eslint-disable @typescript-eslint/require-await -- like Prisma, each operation rejects and never throws */
/** One table of `Rows`, whose type decides what may be asked. */
export class Table {
  constructor(
    private readonly name: string,
    private readonly prepare: Prepare,
  ) {}

  async create({ data }: { data: Fields }): Promise<Fields> {
    const [sql, values] = this.#insert(data);
    const { lastInsertRowid } = this.prepare(sql).run(values);

    // Reading back what was just given would double the cost, and so would RETURNING.
    const omitted = this.#columns()
      .filter((name) => data[name] === undefined)
      .map(quoted);
    if (omitted.length === 0) return { ...data };

    const defaults = `SELECT ${omitted.join()} FROM "${this.name}" WHERE rowid = ?`;
    return { ...data, ...this.#query(defaults, [lastInsertRowid])[0] };
  }

  async createMany({ data }: { data: Fields | Fields[] }): Promise<Count> {
    const rows = [data].flat();
    for (const row of rows) this.#run(...this.#insert(row));
    return { count: rows.length };
  }

  async update({ where, data }: Query & { data: Fields }): Promise<Fields> {
    requireId(where);
    if (given(data).length === 0) return this.findUniqueOrThrow({ where });

    const [sql, values] = this.#update(where, data);
    return this.#one(this.#query(`${sql} RETURNING *`, values));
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
    const sql = `DELETE FROM "${this.name}" ${conditions(where, values)} RETURNING *`;
    return this.#one(this.#query(sql, values));
  }

  async deleteMany({ where }: Query = {}): Promise<Count> {
    const values: unknown[] = [];
    return this.#run(`DELETE FROM "${this.name}" ${conditions(where, values)}`, values);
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
    const sql = `SELECT count(*) AS count FROM "${this.name}" ${conditions(where, values)}`;
    return (this.prepare(sql).get(values) as Count).count;
  }

  #insert(data: Fields): [string, unknown[]] {
    const fields = given(data);
    const columns = fields.map(([column]) => quoted(column)).join();
    const places = fields.map(() => '?').join();
    const values = fields.map(([, value]) => toSqlite(value));
    return [`INSERT INTO "${this.name}" (${columns}) VALUES (${places})`, values];
  }

  #update(where: Fields | undefined, data: Fields): [string, unknown[]] {
    const values: unknown[] = [];
    const changes = assignments(data, values);
    return [`UPDATE "${this.name}" SET ${changes} ${conditions(where, values)}`, values];
  }

  #select({ where, select, orderBy, take }: Query, limit = take): Fields[] {
    // No type rules it out. Prisma would count from the end, and SQLite would give every row.
    if (limit && limit < 0) throw new RangeError(`A query cannot take ${limit} rows.`);

    const columns = select ? Object.keys(select).map(quoted).join() : '*';
    const values: unknown[] = [];
    const rest = `${conditions(where, values)} ${ordering(orderBy)} LIMIT ?`;
    values.push(limit ?? -1);
    return this.#query(`SELECT ${columns} FROM "${this.name}" ${rest}`, values);
  }

  #run(sql: string, values: unknown[]): Count {
    return { count: this.prepare(sql).run(values).changes };
  }

  #query(sql: string, values: unknown[]): Fields[] {
    return rowsFrom(this.prepare(sql), values);
  }

  #columns(): string[] {
    return resultColumnsOf(this.prepare(`SELECT * FROM "${this.name}"`)).map(({ name }) => name);
  }

  #one([row]: Fields[]): Fields {
    if (!row) throw new Error(`No such row was found in ${this.name}.`);
    return row;
  }
}
