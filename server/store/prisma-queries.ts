import {
  ColumnTypeEnum,
  type ColumnType,
  type SqlQuery,
  type SqlQueryable,
} from '@prisma/driver-adapter-utils';
import type { Connection } from './connection';

/** The schema has no other types. A test fails if it gains one, such as a date or a BigInt. */
export const COLUMN_TYPES: Record<string, ColumnType> = {
  TEXT: ColumnTypeEnum.Text,
  INTEGER: ColumnTypeEnum.Int32,
  REAL: ColumnTypeEnum.Double,
  BOOLEAN: ColumnTypeEnum.Boolean,
};

/* eslint-disable @typescript-eslint/require-await -- Prisma expects a rejection, not a throw */
/** Runs the SQL that Prisma's client has written. Prisma has no adapter for our driver. */
export function queriesOn(connection: Connection): Pick<SqlQueryable, 'queryRaw' | 'executeRaw'> {
  return {
    queryRaw: async (query) =>
      connection.once(query.sql, (statement) => {
        const rows = statement.raw().all(valuesOf(query)) as unknown[][];
        const columns = statement.columns();
        return {
          columnNames: columns.map(({ name }) => name),
          columnTypes: columns.map(
            ({ type }, index) => COLUMN_TYPES[type ?? ''] ?? computedType(rows, index),
          ),
          rows,
        };
      }),

    executeRaw: async (query) =>
      connection.once(query.sql, (statement) => statement.run(valuesOf(query)).changes),
  };
}

/** Prisma gives some numbers as text, such as a query's limit. */
function valuesOf({ args, argTypes }: SqlQuery): unknown[] {
  return args.map((value, index) => {
    const isNumber = /^(int|bigint|float|decimal)$/.test(argTypes[index]?.scalarType ?? '');
    return isNumber && typeof value === 'string' ? Number(value) : value;
  });
}

function computedType(rows: unknown[][], index: number): ColumnType {
  const isText = rows.some((cells) => typeof cells[index] === 'string');
  return isText ? ColumnTypeEnum.Text : ColumnTypeEnum.Double;
}
