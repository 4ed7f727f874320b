import type { Connection } from './connection';

const FEWEST_IN_BULK = 500;
const SHARE_IN_BULK = 0.1;

interface Trigger {
  name: string;
  table: string;
  sql: string;
}

/** A full-text index, and the triggers that keep it in step with its tables. */
export interface TextIndex {
  name: string;
  triggers: Trigger[];
}

export function textIndexesOf(connection: Connection): TextIndex[] {
  const triggersOf = connection.prepare<Trigger>(
    `SELECT name, tbl_name AS "table", sql FROM sqlite_schema
     WHERE type = 'trigger' AND instr(sql, '"' || ? || '"')`,
  );
  return connection
    .prepare<{ name: string }>(`SELECT name FROM sqlite_schema WHERE sql LIKE '% USING fts5(%'`)
    .all()
    .map(({ name }) => ({ name, triggers: triggersOf.all(name) }));
}

export function dropTriggers(connection: Connection, indexes: TextIndex[]): void {
  for (const { name } of indexes.flatMap(({ triggers }) => triggers)) {
    connection.prepare(`DROP TRIGGER "${name}"`).run();
  }
}

/**
 * Does `work` with indexing off, and then makes each index anew. That repairs a damaged one, and
 * for much of a ledger is far quicker than row by row. A failure must end the transaction.
 */
export async function indexingAfter<T>(connection: Connection, work: () => Promise<T>): Promise<T> {
  const indexes = textIndexesOf(connection);
  dropTriggers(connection, indexes);

  const result = await work();
  await connection.pace?.step('Making the search index');

  for (const { name, triggers } of indexes) {
    connection.prepare(`INSERT INTO "${name}" ("${name}") VALUES ('rebuild')`).run();
    for (const { sql } of triggers) connection.prepare(sql).run();
  }
  return result;
}

/** For work that adds about `events` events. While it runs, searches miss what it has added. */
export function inBulk<T>(
  connection: Connection,
  events: number,
  work: () => Promise<T>,
): Promise<T> {
  const all =
    connection.prepare<number>('SELECT coalesce(max(seq), 0) AS events FROM Event').pluck().get() ??
    0;
  const isWorthIt = events >= Math.max(FEWEST_IN_BULK, all * SHARE_IN_BULK);
  return isWorthIt ? indexingAfter(connection, work) : work();
}
