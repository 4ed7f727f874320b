import type { Key, ReactNode } from 'react';
import { cn } from './cn';

export interface Column<Row> {
  header: ReactNode;
  cell: (row: Row) => ReactNode;
  /** Aligned right, with digits of one width. */
  numeric?: boolean;
  /** This column names its row for screen readers. */
  rowHeader?: boolean;
  className?: string;
}

interface TableProps<Row> {
  label: string;
  columns: readonly Column<Row>[];
  rows: readonly Row[];
  rowKey: (row: Row) => Key;
}

/** Scrolls sideways when it is too wide. For a border, put it in a `Card` with `flush`. */
export function Table<Row>({ label, columns, rows, rowKey }: TableProps<Row>): ReactNode {
  return (
    <div role="group" aria-label={label} tabIndex={0} className="relative overflow-x-auto">
      <table aria-label={label} className="w-full text-sm">
        <thead>
          <tr className="text-faint text-xs whitespace-nowrap">
            {columns.map((column, index) => (
              <th key={index} scope="col" className={cn(cellClasses(column), 'font-medium')}>
                {column.header}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={rowKey(row)} className="border-t">
              {columns.map((column, index) => (
                <Cell key={index} column={column} row={row} />
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function Cell<Row>({ column, row }: { column: Column<Row>; row: Row }): ReactNode {
  if (!column.rowHeader) return <td className={cellClasses(column)}>{column.cell(row)}</td>;

  return (
    <th scope="row" className={cellClasses(column)}>
      {column.cell(row)}
    </th>
  );
}

function cellClasses<Row>({ numeric, className }: Column<Row>): string {
  return cn(
    'px-3 py-2 text-left font-normal first:pl-4 last:pr-4',
    numeric && 'text-right whitespace-nowrap tabular-nums',
    className,
  );
}
