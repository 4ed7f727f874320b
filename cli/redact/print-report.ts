import type { PendingRedaction } from '@/server/redaction/pending';
import type { RedactionReport, TextView } from '@/server/redaction/report';
import type { Project } from '@/server/config/project';
import { shownCommand } from '@/server/config/shown-command';
import { listed, plural } from '@/server/wording';
import { oneLine, print, printHeading, printTable, printWarning } from '../output';

const MOST_LISTED = 20;

export function changesSomething(report: RedactionReport): boolean {
  const { texts, localValues, scrubbedCopies, removedCopies } = report;
  return texts.length + localValues + scrubbedCopies.length + removedCopies.length > 0;
}

/** A `summary` follows a preview that has just been shown. */
export function printReport(
  project: Project,
  report: RedactionReport,
  stage: 'preview' | 'result' | 'summary',
): void {
  if (stage === 'summary') return print(`Removed from ${totalsOf(report)}.`);

  if (!changesSomething(report)) {
    print('Nothing to remove from the ledger or its backups.');
  } else {
    print(`${stage === 'preview' ? 'This removes it' : 'Removed'} from ${totalsOf(report)}.`);
    printTexts(report.texts);
  }

  for (const file of report.removedCopies) {
    print(`A damaged or unfinished copy cannot be scrubbed, so it is deleted: ${file}`);
  }
  for (const id of report.staleApprovals) {
    const approve = shownCommand(project, 'approve', String(id));
    print(
      `The brief of #${id} changes, so it must be approved again before it is sent: ${approve}`,
    );
  }

  const unreached = unreachedBy(project, report);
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

function totalsOf({ texts, localValues, scrubbedCopies, removedCopies }: RedactionReport): string {
  const totals = [
    plural(texts.length, 'text'),
    plural(localValues, 'local value'),
    plural(scrubbedCopies.length + removedCopies.length, 'backup'),
  ];
  return listed(totals.filter((total) => !total.startsWith('0 ')));
}

function printTexts(texts: TextView[]): void {
  const shown = texts.slice(0, MOST_LISTED);
  printTable(
    shown.map(({ eventId, subject, type, name }) => [eventId.slice(0, 12), subject, type, name]),
  );
  if (texts.length > shown.length) print(`and ${texts.length - shown.length} more`);
}

function unreachedBy(project: Project, report: RedactionReport): string[] {
  const { inIdentifiers, inStructure, quotedElsewhere, checkpointFiles, otherFiles } = report;

  return [
    quotedElsewhere > 0 &&
      `${plural(quotedElsewhere, 'other text')} with some of the same words. Remove those with --text.`,
    inIdentifiers > 0 &&
      `${plural(inIdentifiers, 'event')} with it in an identifier, such as a name or a point's key, which is hashed.`,
    inStructure > 0 &&
      `${plural(inStructure, 'JSON text')} with it as a field's name or a fixed value.`,
    checkpointFiles > 0 &&
      `${plural(checkpointFiles, 'file')} in checkpoints of your own files. See: ${shownCommand(project, 'prune', '--help')}`,
    ...otherFiles.map((file) => `${file}, which is yours to edit or delete.`),
    changesSomething(report) &&
      'Earlier exports, bundles, remotes and clones, and whatever an agent was sent. If it is a secret, revoke it.',
  ].filter((line) => line !== false);
}
