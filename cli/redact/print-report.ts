import type { PendingRedaction } from '@/server/redaction/pending';
import type { TextView } from '@/server/redaction/report';
import type { Project } from '@/server/config/project';
import { shownCommand } from '@/server/config/shown-command';
import type { WordedReport } from '@/server/redaction/wording';
import { oneLine, print, printHeading, printTable, printWarning } from '../output';

const MOST_LISTED = 20;

export function changesSomething({ inWords }: WordedReport): boolean {
  return inWords.totals !== '';
}

/** A `summary` follows a preview that has just been shown. */
export function printReport(
  project: Project,
  report: WordedReport,
  stage: 'preview' | 'result' | 'summary',
): void {
  if (stage === 'summary') return print(`Removed from ${report.inWords.totals}.`);

  if (!changesSomething(report)) {
    print('Nothing to remove from the ledger or its backups.');
  } else {
    print(`${stage === 'preview' ? 'This removes it' : 'Removed'} from ${report.inWords.totals}.`);
    printTexts(report.texts);
  }

  for (const line of report.inWords.sideEffects) print(line);
  for (const id of report.staleApprovals) {
    const approve = shownCommand(project, 'approve', String(id));
    print(
      `The brief of #${id} changes, so it must be approved again before it is sent or counts as standing: ${approve}`,
    );
  }

  const unreached = report.inWords.outOfReach;
  if (unreached.length > 0) printHeading('Out of reach:');
  for (const line of unreached) print(`- ${line}`);
}

export function printPending(waiting: PendingRedaction[]): void {
  printHeading('Redacted in another copy of the ledger, and still here:');

  for (const each of waiting) {
    const reason = each.reason && `: ${oneLine(each.reason)}`;
    print(
      `${oneLine(each.subject)}, ${oneLine(each.name)} of ${each.type}, on ${each.at.slice(0, 10)}${reason}`,
    );
    print(`  ${oneLine(each.excerpt)}  (${each.removedCharacters} characters go)`);
    if (each.addsWords) printWarning('Its masked copy has words that the text here has not.');
  }
  print('');
}

function printTexts(texts: TextView[]): void {
  const shown = texts.slice(0, MOST_LISTED);
  printTable(
    shown.map(({ eventId, subject, type, name }) => [eventId.slice(0, 12), subject, type, name]),
  );
  if (texts.length > shown.length) print(`and ${texts.length - shown.length} more`);
}
