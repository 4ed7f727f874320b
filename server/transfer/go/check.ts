import { depthsOf } from '@/server/sync/nesting';
import { refuseImport } from '../refusal';
import { GO_TABLES, goTables, type GoRows, type GoTable } from './tables';

export type UncheckedRows = Record<GoTable, unknown[]>;

const MEND = 'Correct that row at the source, and export again.';

/**
 * The references that the Go program's database enforces. The others may dangle: a selection's
 * alternative, the alternative that resolved a disagreement, and an event's problem.
 */
const LINKS: [from: GoTable, column: string, to: GoTable][] = [
  ['alternatives', 'problem_id', 'problems'],
  ['contributions', 'problem_id', 'problems'],
  ['evidence', 'problem_id', 'problems'],
  ['evidence', 'alternative_id', 'alternatives'],
  ['evidence', 'contribution_id', 'contributions'],
  ['disagreements', 'problem_id', 'problems'],
  ['disagreements', 'alternative_id', 'alternatives'],
  ['disagreements', 'contribution_id', 'contributions'],
  ['selections', 'problem_id', 'problems'],
  ['approvals', 'problem_id', 'problems'],
  ['approvals', 'selection_id', 'selections'],
];

type AnyRow = { id: number } & Record<string, unknown>;

/** Every table in id order, but with each problem after its parent. */
export function checkGoRows(unchecked: UncheckedRows): GoRows {
  const indexed = new Map(GO_TABLES.map((table) => [table, checkTable(table, unchecked[table])]));
  for (const link of LINKS) checkLink(indexed, link);

  const sorted = [...indexed].map(([table, own]) => [
    table,
    [...own.values()].sort((a, b) => a.id - b.id),
  ]);
  const rows = Object.fromEntries(sorted) as GoRows;

  for (const { id, selection_id } of rows.approvals) {
    if (indexed.get('selections')?.get(selection_id)?.alternative_id !== null) continue;
    throw refuseImport(`Row ${id} of approvals approves a deferral.`, MEND);
  }

  const parents = new Map(rows.problems.map(({ id, parent_id }) => [id, parent_id]));
  const depths = depthsOf(parents, (id) => `Row ${id} of problems`);
  rows.problems.sort((a, b) => (depths.get(a.id) ?? 0) - (depths.get(b.id) ?? 0));
  return rows;
}

function checkTable(table: GoTable, unchecked: unknown[]): Map<number, AnyRow> {
  const rows = new Map<number, AnyRow>();

  for (const [index, value] of unchecked.entries()) {
    const { data, error } = goTables[table].safeParse(value);
    if (error) {
      const [issue] = error.issues;
      const place = [`tables.${table}[${index}]`, ...(issue?.path ?? [])].join('.');
      throw refuseImport(`${place}: ${issue?.message}.`, MEND);
    }
    if (rows.has(data.id)) throw refuseImport(`Two rows of ${table} have the id ${data.id}.`, MEND);
    rows.set(data.id, data);
  }
  return rows;
}

function checkLink(
  tables: Map<GoTable, Map<number, AnyRow>>,
  [from, column, to]: (typeof LINKS)[number],
): void {
  for (const row of tables.get(from)?.values() ?? []) {
    const id = row[column] as number | null;
    if (id === null) continue;

    const target = tables.get(to)?.get(id);
    if (target && (to === 'problems' || target.problem_id === row.problem_id)) continue;

    const fault = target ? 'belongs to another problem' : `is not in ${to}`;
    throw refuseImport(`Row ${row.id} of ${from} has ${column} ${id}, which ${fault}.`, MEND);
  }
}
