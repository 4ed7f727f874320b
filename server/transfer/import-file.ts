import { stat } from 'node:fs/promises';
import { messageOf } from '@/server/errors';
import { limits } from '@/server/limits';
import type { Caller } from '@/server/problems/caller';
import type { RowsTransaction } from '@/server/store/store';
import { isDecisiontrailStore } from './decisiontrail/detect';
import { importDecisiontrail } from './decisiontrail/import';
import { readDecisiontrail } from './decisiontrail/read';
import { isChitHeader } from './chit/format';
import { importChit } from './chit/import';
import { readChit } from './chit/read';
import { importGoRows } from './go/import/import-rows';
import { readGoDatabase, readGoExport } from './go/read';
import { isLogHeader } from './log/format';
import { importLog } from './log/import';
import { readOpening } from './opening';
import { foreignFileTooLarge, refuseImport } from './refusal';
import type { Changes, ImportFormat, ImportReport } from './report';

/** All or nothing. The format is told from the content. */
export async function importFile(
  { store, origin }: Pick<Caller, 'store' | 'origin'>,
  { file, dryRun, slug }: { file: string; dryRun: boolean; slug?: string },
): Promise<ImportReport> {
  const format = await formatOf(file);
  if (slug !== undefined && format !== 'chit') {
    throw refuseImport('A slug names a work log, and this is no export of one.', 'Leave it out.');
  }
  await store.pace?.step('Reading the file');
  const take = await importerFor(format, file, slug);

  const work = async (tx: RowsTransaction): Promise<ImportReport> => {
    const before = await tx.rows.event.count();
    const changes = await take(tx);
    return { format, dryRun, eventsAdded: (await tx.rows.event.count()) - before, ...changes };
  };
  return dryRun ? store.rehearseRows(origin, work) : store.writeRows(origin, work);
}

/** A foreign file is read and checked whole, before the ledger is locked. Our own streams. */
async function importerFor(
  format: ImportFormat,
  file: string,
  slug: string | undefined,
): Promise<(tx: RowsTransaction) => Promise<Changes>> {
  if (format === 'log') return (tx) => importLog(tx, file);

  if ((await stat(file)).size > limits.foreignImportBytes) throw foreignFileTooLarge();
  if (format === 'chit') {
    const chit = await readChit(file);
    return (tx) => importChit(tx, chit, slug);
  }
  if (format === 'decisiontrail') {
    const records = await readDecisiontrail(file);
    return (tx) => importDecisiontrail(tx, records);
  }
  const rows = format === 'dlg' ? await readGoExport(file) : readGoDatabase(file);
  return (tx) => importGoRows(tx, rows);
}

async function formatOf(file: string): Promise<ImportFormat> {
  const opening = await openingOf(file);
  if (opening.trim() === '') throw refuseImport('The file is empty.');
  if (opening.startsWith('SQLite format 3\0')) return 'dlgDatabase';
  if (isChitHeader(opening)) return 'chit';
  if (isDecisiontrailStore(opening)) return 'decisiontrail';
  return isLogHeader(opening) ? 'log' : 'dlg';
}

async function openingOf(file: string): Promise<string> {
  try {
    // A pipe could not be read a second time.
    if (!(await stat(file)).isFile()) throw new Error('it is not a regular file');
    return await readOpening(file);
  } catch (error) {
    throw refuseImport(`${file} could not be read: ${messageOf(error)}.`, 'Check the path.');
  }
}
