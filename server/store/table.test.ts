import { expect, test } from 'vitest';
import { Database } from './sqlite/database';
import { Table } from './table';

test.each([{ a: undefined }, { a_b: { a: 1, b: undefined } }])(
  'an undefined id is refused, and changes no row: %o',
  async (where) => {
    const db = new Database(':memory:');
    db.exec('CREATE TABLE t (a INTEGER, b INTEGER); INSERT INTO t VALUES (1, 1), (1, 2)');
    const table = new Table('t', (sql) => db.prepare(sql));
    const query = { where, data: { b: 9 }, create: { a: 9 }, update: { b: 9 } };

    for (const operation of ['findUnique', 'findUniqueOrThrow', 'update', 'upsert', 'delete']) {
      await expect(table[operation](query)).rejects.toThrow('needs its whole id');
    }
    expect(db.prepare('SELECT b FROM t').pluck().all()).toEqual([1, 2]);
  },
);
