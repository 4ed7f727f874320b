import type { AdrImportReport } from '@/server/adr/import';
import { NOT_MARKDOWN } from '@/server/adr/read/names';
import { plural } from '@/server/wording';
import { oneLine, print, printJson, printWarning } from '../output';

const MOST_LISTED = 20;

export function printAdrImport(report: AdrImportReport, json = false): void {
  if (json) return printJson(report);

  const { imported, unchanged, skipped, records, warnings, dryRun } = report;
  const what = plural(imported, 'record');
  const verb = dryRun ? 'Would import' : 'Imported';
  print(`${verb} ${what}; ${unchanged} unchanged, ${skipped.length} skipped.`);

  printSome(
    records.map(({ id, title, status, newerVersion, corrected }) => {
      const remarks = [status === 'unknown' ? 'status unknown' : status];
      if (newerVersion) remarks.push('newer version');
      if (corrected) remarks.push('corrected');
      return `${id}  ${title.slice(0, 200)} (${remarks.join(', ')})`;
    }),
  );

  // A Markdown file that was passed over is the one worth seeing, so those come first.
  const rank = ({ reason }: { reason: string }): number => Number(reason === NOT_MARKDOWN);
  if (skipped.length > 0) print('Skipped:');
  printSome(
    skipped.toSorted((a, b) => rank(a) - rank(b)).map(({ file, reason }) => `${file}: ${reason}`),
  );
  warnings.slice(0, MOST_LISTED).map(oneLine).forEach(printWarning);
  if (warnings.length > MOST_LISTED) printWarning(`and ${theRest(warnings)}`);
}

function printSome(lines: string[]): void {
  for (const line of lines.slice(0, MOST_LISTED)) print(`  ${line.replaceAll(/[\n\t]/g, ' ')}`);
  if (lines.length > MOST_LISTED) print(`  and ${theRest(lines)}`);
}

function theRest({ length }: string[]): string {
  return `${length - MOST_LISTED} more (see --json)`;
}
