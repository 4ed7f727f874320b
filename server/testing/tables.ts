import { Database } from '@/server/store/sqlite/database';
import { LOCAL_TABLES } from '@/server/verify/tables';

export type Rows = Record<string, unknown>[];

/** Reads the file directly, so that a test does not depend on the code that it checks. */
export function queryFile(file: string, sql: string): Rows {
  const db = new Database(file, { fileMustExist: true });
  try {
    return db.prepare(sql).all() as Rows;
  } finally {
    db.close();
  }
}

/** The ordinary tables: neither SQLite's own, nor the search index and those that hold it. */
export function tableNames(file: string): string[] {
  const sql =
    "SELECT name FROM pragma_table_list WHERE type = 'table' AND name NOT LIKE 'sqlite_%'";
  return queryFile(file, sql).map(({ name }) => String(name));
}

/** Every row of every table, without the order and the keys that depend on how it got there. */
export function allTables(file: string): Record<string, string[]> {
  const entries = tableNames(file).map((name) => {
    const rows = queryFile(file, `SELECT * FROM "${name}"`);
    return [name, rows.map((row) => JSON.stringify({ ...row, rowKey: undefined })).sort()] as const;
  });
  return Object.fromEntries(entries);
}

/** What copies must agree on. They get events in different orders, and number newcomers apart. */
export function sharedRecordIn(query: (sql: string) => Rows): Record<string, string[]> {
  const ownColumns = ['arrived', 'seq', 'chain', 'number', 'rowKey'];
  const shared = (key: string, value: unknown): unknown => (ownColumns.includes(key) ? 0 : value);
  const rowsOf = (name: string): string[] =>
    query(`SELECT * FROM "${name}"`).map((row) => JSON.stringify(row, shared));

  return Object.fromEntries(
    query("SELECT name FROM pragma_table_list WHERE type = 'table' AND name NOT GLOB 'sqlite_*'")
      .map(({ name }) => String(name))
      .filter((name) => name !== 'Numbering' && !LOCAL_TABLES.includes(name))
      .map((name) => [name, rowsOf(name).sort()]),
  );
}
