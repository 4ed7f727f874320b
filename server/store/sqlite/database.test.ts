import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { tempFolder } from '@/server/testing/folders';
import { MIGRATIONS } from '../migrations';
import { CONNECTION_PRAGMAS } from '../pragmas';
import { COLUMN_TYPES } from '../prisma-queries';
import { Database } from './database';

function open(file = ':memory:', options = {}) {
  const db = new Database(file, options);
  onTestFinished(() => db.close());
  return db;
}

const failsWith = (code: string) => expect.objectContaining({ name: 'SqliteError', code });

test('a text keeps what follows a NUL, however it is bound', () => {
  const db = open();
  const text = 'é\0after\0';

  expect(db.prepare('SELECT ? AS a, ? AS b').get('plain', text)).toEqual({ a: 'plain', b: text });
  expect(db.prepare('SELECT ?2, ?1, ?, ?2').raw().get([1, text, 3])).toEqual([text, 1, 3, text]);
  expect(db.prepare('SELECT @a, :b').raw().all({ a: 1, b: text })).toEqual([[1, text]]);

  const decoys = `SELECT '?''?' AS "?", 1 AS [?], 2 AS \`?\`, /* ' ? */ -- ' ?\n ?`;
  expect([...db.prepare(decoys).raw().iterate(text)]).toEqual([["?'?", 1, 2, text]]);

  db.exec('CREATE TABLE t (body TEXT)');
  db.prepare('INSERT INTO t VALUES (?), (?)').run(text, 'é');
  expect(db.prepare('SELECT body FROM t WHERE body = ?').pluck().all(text)).toEqual([text]);
});

test('a huge integer leaves its row readable', () => {
  const db = open().exec('CREATE TABLE t (tokens INTEGER)');
  expect(db.prepare('INSERT INTO t VALUES (?)').run(1e18)).toEqual({
    changes: 1,
    lastInsertRowid: 1,
  });
  expect(db.prepare('SELECT * FROM t').all()).toStrictEqual([{ tokens: 1e18 }]);
});

test('a file that must exist is never created, and is found under any name', () => {
  const folder = tempFolder();
  const file = path.join(folder, 'a b%41#é&mode=rwc.db');

  expect(() => open(file, { fileMustExist: true })).toThrow(failsWith('SQLITE_CANTOPEN'));
  expect(() => open().attach(file, 'other')).toThrow(failsWith('SQLITE_CANTOPEN'));
  expect(existsSync(file)).toBe(false);

  open(file).exec('CREATE TABLE t (a)');
  open(file, { fileMustExist: true }).exec('INSERT INTO t VALUES (1)');
  expect(() => open(file, { fileMustExist: true, readonly: true }).exec('DELETE FROM t')).toThrow(
    failsWith('SQLITE_READONLY'),
  );
  expect(readdirSync(folder)).toEqual([path.basename(file)]);
});

test('neither a first row nor an abandoned loop keeps a lock', () => {
  const file = path.join(tempFolder(), 'db');
  const reader = open(file).exec('CREATE TABLE t (a); INSERT INTO t VALUES (1), (2)');
  const writer = open(file, { timeout: 0 });

  reader.prepare('SELECT a FROM t').get();
  for (const row of reader.prepare('SELECT a FROM t').iterate()) {
    expect(row).toEqual({ a: 1 });
    expect(() => writer.exec('DELETE FROM t')).toThrow(failsWith('SQLITE_BUSY'));
    break;
  }
  expect(writer.prepare('DELETE FROM t').run().changes).toBe(2);
});

test('a transaction that throws leaves nothing', () => {
  const db = open().exec('CREATE TABLE t (a UNIQUE)');
  const twice = () => db.exec('INSERT INTO t VALUES (1); INSERT INTO t VALUES (1)');

  expect(() => db.transaction(twice)).toThrow(failsWith('SQLITE_CONSTRAINT'));
  expect(db.prepare('SELECT a FROM t').all()).toEqual([]);
});

test('a connection asks macOS to flush the drive’s cache', () => {
  expect(open().exec(CONNECTION_PRAGMAS).pragma('fullfsync')).toBe(1);
});

test('Prisma’s client is told the type of every column in the schema', () => {
  const types = open()
    .exec(MIGRATIONS.join('\n'))
    .prepare(
      `SELECT DISTINCT c.type FROM pragma_table_list t, pragma_table_info(t.name) c
       WHERE t.type = 'table' AND t.name NOT LIKE 'sqlite_%'`,
    );
  expect(types.pluck().all().sort()).toEqual(Object.keys(COLUMN_TYPES).sort());
});

test('an object among the values is refused, and does not move the others', () => {
  const pair = open().prepare('SELECT ?, ?').raw();
  expect(() => pair.get([{}, 'x'])).toThrow(TypeError);
  expect(() => pair.get(new Date(), 'x')).toThrow(TypeError);
});

test('a statement can be iterated again after it has failed', () => {
  const parsed = open().prepare('SELECT json(?)').pluck();
  expect(() => [...parsed.iterate('{')]).toThrow(failsWith('SQLITE_ERROR'));
  expect([...parsed.iterate('1')]).toEqual(['1']);
});
