import type { Db } from '@/server/store/db';
import { maskText, type Mask } from '@/server/store/masking';
import { LOCAL_TABLES } from '@/server/verify/tables';

export interface Cell {
  table: string;
  column: string;
  row: number;
  masked: string;
}

/** Identifiers, times and enums, which the program reads. */
const FIXED_COLUMN = /^(id|uid|at|since|until|authority|channel|rule|\w+(Id|Uid|At|Commit))$/;

/**
 * The cells of local tables that the mask changes. Every other table is made again from the log,
 * which `verify` holds it to, and the columns come from the file's own schema, so none escapes.
 */
export async function findLocalCells(db: Db, mask: Mask): Promise<Cell[]> {
  const columns = await db.$queryRaw<{ table: string; column: string }[]>`
    SELECT tables.value AS "table", columns.name AS "column"
    FROM json_each(${JSON.stringify(LOCAL_TABLES)}) AS tables,
      pragma_table_info(tables.value) AS columns
    WHERE columns.type = 'TEXT' AND columns.pk = 0`;

  const cells: Cell[] = [];
  for (const { table, column } of columns) {
    if (FIXED_COLUMN.test(column)) continue;

    const values = await db.$queryRawUnsafe<{ row: number; value: string }[]>(
      `SELECT rowid AS row, "${column}" AS value FROM "${table}" WHERE "${column}" <> ''`,
    );
    for (const { row, value } of values) {
      const masked = maskText(column, value, mask);
      if (masked !== value) cells.push({ table, column, row, masked });
    }
  }
  return cells;
}

export async function maskCells(db: Db, cells: Cell[]): Promise<void> {
  for (const { table, column, row, masked } of cells) {
    await db.$executeRawUnsafe(
      `UPDATE "${table}" SET "${column}" = ? WHERE rowid = ?`,
      masked,
      row,
    );
  }
}
