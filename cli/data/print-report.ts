import type { ImportFormat, ImportReport } from '@/server/transfer/report';
import { oneLine, print, printJson, printWarning } from '../output';

const MOST_LISTED = 20;

const SOURCES: Record<ImportFormat, string> = {
  log: 'a Decision Ledger export',
  dlg: 'an export of the Go program',
  chit: 'an export of chit',
  dlgDatabase: 'a ledger of the Go program',
  decisiontrail: 'a decisiontrail store',
};

export function printReport(report: ImportReport, json = false): void {
  if (json) return printJson(report);
  if (report.records) return printRecords(report, report.records);

  const { added, updated, unchanged, eventsAdded, dryRun, format, workLog } = report;
  const counts = `${added.length} new, ${updated} updated, ${unchanged} already here`;
  const verb = dryRun ? 'Would import' : 'Imported';
  const what =
    eventsAdded === 0 ? 'nothing' : `${eventsAdded} event${eventsAdded === 1 ? '' : 's'}`;
  const outcome = workLog
    ? `Work log ${workLog.slug}: ${workLog.added} new, ${workLog.alreadyHere} already here`
    : `Problems: ${counts}`;
  print(`${verb} ${what} from ${SOURCES[format]}. ${outcome}.`);

  for (const { id, sourceId, title } of added.slice(0, MOST_LISTED)) {
    const renumbered = id === sourceId ? '' : ` (was #${sourceId})`;
    print(`  #${id}  ${oneLine(title).slice(0, 200)}${renumbered}`);
  }
  if (added.length > MOST_LISTED) print(`  and ${added.length - MOST_LISTED} more`);
  for (const warning of report.warnings) printWarning(warning);
}

function printRecords(
  { dryRun, format, warnings }: ImportReport,
  { added, updated, unchanged }: NonNullable<ImportReport['records']>,
): void {
  const counts = `${added.length} new, ${updated} updated, ${unchanged} already here`;
  print(`${dryRun ? 'Would import' : 'Imported'} ${SOURCES[format]}. Records: ${counts}.`);

  const moved = added.filter(({ id, sourceId }) => id !== sourceId);
  if (moved.length > 0) print('Renumbered, with their links, because their ids are not free here:');
  for (const { id, sourceId } of moved.slice(0, MOST_LISTED)) {
    print(`  ${id} (was ${oneLine(sourceId)})`);
  }
  if (moved.length > MOST_LISTED) print(`  and ${moved.length - MOST_LISTED} more`);
  for (const warning of warnings) printWarning(warning);
}
