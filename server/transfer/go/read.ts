import { readFile } from 'node:fs/promises';
import { z } from 'zod';
import { Database } from '@/server/store/sqlite/database';
import { SqliteError } from '@/server/store/sqlite/error';
import { parseJson } from '../parse-json';
import { refuseImport } from '../refusal';
import { checkGoRows, type UncheckedRows } from './check';
import { GO_TABLES, type GoRows } from './tables';

const rows = z.array(z.unknown()).nullish();
const goFile = z.object({ format: z.number(), tables: z.record(z.string(), z.unknown()) });

export async function readGoExport(file: string): Promise<GoRows> {
  const { data } = goFile.safeParse(parseJson(await readFile(file)));
  if (!data || !('problems' in data.tables)) {
    throw refuseImport(
      'The file is JSON, but not an export of Decision Ledger or of the Go program.',
      'Choose a file that an export wrote, or a ledger.db.',
    );
  }
  if (data.format !== 1) {
    const cause = `The file is in the Go program’s format ${data.format}, and only format 1 is known.`;
    throw refuseImport(cause, 'Import that program’s ledger.db instead.');
  }

  return checkGoRows(
    eachTable((table) => {
      const { data: listed, success } = rows.safeParse(data.tables[table]);
      if (!success) throw refuseImport(`tables.${table} is not a list of rows.`);
      return listed ?? [];
    }),
  );
}

export function readGoDatabase(file: string): GoRows {
  return readDatabase(file, (table) => `SELECT * FROM ${table} ORDER BY id`);
}

/** Only what tells which problems a database holds. */
export function readGoProblems(file: string): GoRows {
  const queries: Partial<Record<string, string>> = {
    problems: 'SELECT * FROM problems',
    events: "SELECT * FROM events WHERE action = 'create_problem'",
  };
  return readDatabase(file, (table) => queries[table]);
}

type QueryFor = (table: string) => string | undefined;

/** The file is opened for reading only, and read as of one moment. */
function readDatabase(file: string, queryFor: QueryFor): GoRows {
  let db: Database | undefined;
  try {
    db = new Database(file, { readonly: true, fileMustExist: true });
    db.exec('BEGIN');
    return checkGoRows(tablesOf(db, queryFor));
  } catch (error) {
    if (!(error instanceof SqliteError)) throw error;
    throw refuseImport(
      `The database could not be read: ${error.message}.`,
      'Stop the Go program, and use the whole file or an export of it.',
    );
  } finally {
    db?.close();
  }
}

function tablesOf(db: Database, queryFor: QueryFor): UncheckedRows {
  const names = db.prepare("SELECT name FROM sqlite_schema WHERE type = 'table'").pluck().all();
  if (!names.includes('problems')) {
    throw refuseImport(
      'The file is a database, but not the Go program’s ledger.db.',
      'Choose an export. A backup of this ledger is restored, not imported.',
    );
  }
  return eachTable((table) => {
    const query = names.includes(table) && queryFor(table);
    return query ? db.prepare(query).all() : [];
  });
}

function eachTable(read: (table: string) => unknown[]): UncheckedRows {
  return Object.fromEntries(GO_TABLES.map((table) => [table, read(table)])) as UncheckedRows;
}
