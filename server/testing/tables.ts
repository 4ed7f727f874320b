import Database from 'better-sqlite3';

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

/** Every row of every table, in an order that does not depend on how it got there. */
export function allTables(file: string): Record<string, string[]> {
  const tables = queryFile(file, "SELECT name FROM sqlite_schema WHERE type = 'table'");
  const entries = tables.map(({ name }) => {
    const rows = queryFile(file, `SELECT * FROM "${String(name)}"`);
    return [String(name), rows.map((row) => JSON.stringify(row)).sort()] as const;
  });
  return Object.fromEntries(entries);
}
