import type { Fields } from './row-sql';
import type { Statement } from './sqlite/statement';

/** Rows as Prisma gives them, where SQLite has only numbers for booleans. */
export function rowsFrom(statement: Statement, values: unknown[]): Fields[] {
  const columns = statement.columns();

  return (statement.raw().all(values) as unknown[][]).map((cells) => {
    const row: Fields = {};
    columns.forEach(({ name, type }, index) => {
      const cell = cells[index];
      row[name] = type === 'BOOLEAN' && cell !== null ? cell === 1 : cell;
    });
    return row;
  });
}
