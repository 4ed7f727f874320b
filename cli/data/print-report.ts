import type { ImportFormat, ImportReport } from '@/server/interop/report';
import { oneLine, print, printJson, printWarning } from '../output';

const MOST_LISTED = 20;

const SOURCES: Record<ImportFormat, string> = {
  log: 'a Decision Ledger export',
  dlg: 'an export of the Go program',
  dlgDatabase: 'a ledger of the Go program',
};

export function printReport(report: ImportReport, json = false): void {
  if (json) return printJson(report);

  const { added, updated, unchanged, eventsAdded, dryRun, format } = report;
  const counts = `${added.length} new, ${updated} updated, ${unchanged} already here`;
  const verb = dryRun ? 'Would import' : 'Imported';
  const what =
    eventsAdded === 0 ? 'nothing' : `${eventsAdded} event${eventsAdded === 1 ? '' : 's'}`;
  print(`${verb} ${what} from ${SOURCES[format]}. Problems: ${counts}.`);

  for (const { id, sourceId, title } of added.slice(0, MOST_LISTED)) {
    const renumbered = id === sourceId ? '' : ` (was #${sourceId})`;
    print(`  #${id}  ${oneLine(title).slice(0, 200)}${renumbered}`);
  }
  if (added.length > MOST_LISTED) print(`  and ${added.length - MOST_LISTED} more`);
  for (const warning of report.warnings) printWarning(warning);
}
