// Prisma's arguments as SQL. Each clause adds its parameters to `values`.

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
export function given(fields: Fields): [string, unknown][] {
  return Object.entries(fields).filter(([, value]) => value !== undefined);
}

export function quoted(column: string): string {
  if (column.includes('"')) throw new Error(`There is no column ${column}.`);
  return `"${column}"`;
}

export function toSqlite(value: unknown): unknown {
  return typeof value === 'boolean' ? Number(value) : value;
}

export function conditions(where: Fields | undefined, values: unknown[]): string {
  const tests = testsOf(where ?? {}, values);
  return tests.length > 0 ? `WHERE ${tests.join(' AND ')}` : '';
}

/** As in Prisma, an undefined id is an error. Left out, it would match every row. */
export function requireId(where: Fields = {}): void {
  const fields = given(where);
  const lacksPart = fields.some(
    ([column, value]) =>
      column.includes('_') && isObject(value) && Object.values(value).includes(undefined),
  );
  if (fields.length === 0 || lacksPart) throw new Error('A query for one row needs its whole id.');
}

function testsOf(where: Fields, values: unknown[]): string[] {
  return given(where).flatMap(([column, value]) => {
    if (!isObject(value)) return testOf(column, 'equals', value, values);
    // A compound id, such as `stream_chart`.
    if (column.includes('_')) return testsOf(value, values);
    return given(value).map(([test, operand]) => testOf(column, test, operand, values));
  });
}

function testOf(column: string, test: string, operand: unknown, values: unknown[]): string {
  if (operand === null) return `${quoted(column)} ${test === 'not' ? 'IS NOT' : 'IS'} NULL`;

  values.push(Array.isArray(operand) ? JSON.stringify(operand) : toSqlite(operand));
  return `${quoted(column)} ${TESTS[test]}`;
}

export function assignments(data: Fields, values: unknown[]): string {
  const changes = given(data).map(([column, value]) => {
    const isIncrement = isObject(value) && 'increment' in value;
    values.push(isIncrement ? value.increment : toSqlite(value));
    return `${quoted(column)} = ${isIncrement ? `${quoted(column)} + ?` : '?'}`;
  });
  return changes.join();
}

export function ordering(orderBy: Fields | Fields[] | undefined): string {
  const terms = [orderBy ?? []]
    .flat()
    .flatMap(given)
    .map(([column, way]) => `${quoted(column)} ${way === 'desc' ? 'DESC' : ''}`);
  return terms.length > 0 ? `ORDER BY ${terms.join()}` : '';
}

function isObject(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null;
}
