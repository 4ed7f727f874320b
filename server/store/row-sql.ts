// Prisma's arguments as SQL. Each clause goes on from `sql`, and adds its parameters to `values`.
import type { SqlText } from './sql-text';

export type Fields = Record<string, unknown>;

const TESTS: Record<string, string> = {
  equals: '= ?',
  not: '<> ?',
  gt: '> ?',
  gte: '>= ?',
  lt: '< ?',
  lte: '<= ?',
  in: 'IN (SELECT value FROM json_each(?))',
  notIn: 'NOT IN (SELECT value FROM json_each(?))',
};

/** As in Prisma, an undefined field is one that was not given. */
export function given(fields: Fields): string[] {
  return Object.keys(fields).filter((name) => fields[name] !== undefined);
}

export function toSqlite(value: unknown): unknown {
  return typeof value === 'boolean' ? Number(value) : value;
}

/** `VALUES` clauses, by their number of parameters. */
const places: string[] = [];

export function insertion(sql: SqlText, data: Fields, values: unknown[]): SqlText {
  let text = sql.add('(');
  for (const column in data) {
    const value = data[column];
    if (value === undefined) continue;
    text = text.name(column);
    values.push(toSqlite(value));
  }
  return text.add((places[values.length] ??= `) VALUES (${values.map(() => '?').join()})`));
}

export function conditions(sql: SqlText, where: Fields | undefined, values: unknown[]): SqlText {
  let text = sql;

  function addTest(column: string, test: string, operand: unknown): void {
    text = text.add(text === sql ? 'WHERE' : 'AND').name(column);
    if (operand === null) {
      text = text.add(test === 'not' ? 'IS NOT NULL' : 'IS NULL');
    } else {
      text = text.add(String(TESTS[test]));
      values.push(Array.isArray(operand) ? JSON.stringify(operand) : toSqlite(operand));
    }
  }

  function addTests(fields: Fields): void {
    for (const column of given(fields)) {
      const value = fields[column];
      if (!isObject(value)) addTest(column, 'equals', value);
      // A compound id, such as `stream_chart`.
      else if (column.includes('_')) addTests(value);
      else for (const test of given(value)) addTest(column, test, value[test]);
    }
  }

  if (where) addTests(where);
  return text;
}

/** As in Prisma, an undefined id is an error. Left out, it would match every row. */
export function requireId(where: Fields = {}): void {
  const columns = given(where);
  const lacksPart = columns.some((column) => {
    const value = where[column];
    return isObject(value) && column.includes('_') && Object.values(value).includes(undefined);
  });
  if (columns.length === 0 || lacksPart) throw new Error('A query for one row needs its whole id.');
}

export function assignments(sql: SqlText, data: Fields, values: unknown[]): SqlText {
  let text = sql;
  for (const column of given(data)) {
    const value = data[column];
    const isIncrement = isObject(value) && 'increment' in value;
    values.push(isIncrement ? value.increment : toSqlite(value));

    text = text.add(text === sql ? 'SET' : ',').name(column);
    text = isIncrement ? text.add('=').name(column).add('+ ?') : text.add('= ?');
  }
  return text;
}

export function ordering(sql: SqlText, orderBy: Fields | Fields[] = []): SqlText {
  let text = sql;
  for (const order of listOf(orderBy)) {
    for (const column of given(order)) {
      text = text.add(text === sql ? 'ORDER BY' : ',').name(column);
      if (order[column] === 'desc') text = text.add('DESC');
    }
  }
  return text;
}

export function listOf(some: Fields | Fields[]): Fields[] {
  return Array.isArray(some) ? some : [some];
}

function isObject(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null;
}
