import type { AdrImportReport } from '@/server/adr/import';
import { NOT_MARKDOWN } from '@/server/adr/read/names';
import { plural } from '@/server/wording';
import { oneLine, print, printJson, printWarning } from '../output';

const MOST_LISTED = 20;

export function printAdrImport(report: AdrImportReport, json = false): void {
  if (json) return printJson(report);

  const { imported, unchanged, skipped, records, dryRun } = report;
  const what = plural(imported, 'record');
  const verb = dryRun ? 'Would import' : 'Imported';
  print(`${verb} ${what}; ${unchanged} unchanged, ${skipped.length} skipped.`);

  printSome(
    records.map(({ id, title, status, newerVersion }) => {
      const remarks = [status === 'unknown' ? 'status unknown' : status];
      if (newerVersion) remarks.push('newer version');
      return `${id}  ${title.slice(0, 200)} (${remarks.join(', ')})`;
    }),
  );

  // A Markdown file that was passed over is the one worth seeing, so those come first.
  const rank = ({ reason }: { reason: string }): number => Number(reason === NOT_MARKDOWN);
  if (skipped.length > 0) print('Skipped:');
  printSome(
    skipped.toSorted((a, b) => rank(a) - rank(b)).map(({ file, reason }) => `${file}: ${reason}`),
  );
  report.warnings.map(oneLine).forEach(printWarning);
}

function printSome(lines: string[]): void {
  for (const line of lines.slice(0, MOST_LISTED)) print(`  ${line.replaceAll(/[\n\t]/g, ' ')}`);
  if (lines.length > MOST_LISTED) print(`  and ${lines.length - MOST_LISTED} more (see --json)`);
}
