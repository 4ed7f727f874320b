import { existsSync } from 'node:fs';
import type { Outputs } from '@/client/api';
import { shownCommand } from '@/server/config/shown-command';
import { LedgerError } from '@/server/errors';
import { plural } from '@/server/wording';
import type { JsonOption, YesOption } from '../arguments';
import { resolveTypedPath } from '../context';
import { following } from '../long-work';
import { print, printJson, printNotice, printWarning } from '../output';
import { askPerson } from '../person';
import { atTerminal, requireConfirmation } from '../questions';
import type { Session } from '../session';
import { bringBackIfGone } from './bring-back';

type Report = Outputs['sync']['run'];
type Notice = NonNullable<Report['notice']>;

export interface ExchangeOptions extends YesOption, JsonOption {
  remote?: string;
  name?: string;
  asMe?: boolean;
  allowSecrets?: boolean;
  discard?: boolean;
}

const QUESTIONS = {
  run: 'Sync the ledger with its git remote?',
  push: 'Push the ledger to its git remote?',
  replace: 'Prepare to replace the ledger’s history on its git remote?',
};

export async function exchangeWithRemote(
  session: Session,
  procedure: keyof typeof QUESTIONS,
  options: ExchangeOptions,
): Promise<void> {
  const api = await askPerson(session, options, QUESTIONS[procedure]);
  const choice = { remote: options.remote && absoluteIfPath(options.remote), name: options.name };
  if (procedure === 'run') await bringBackIfGone(session.project, choice);

  const request = { ...choice, asMe: options.asMe, discard: options.discard };
  const exchange = (confirm?: string): Promise<Report> =>
    following((workId) => api.sync[procedure].mutate({ ...request, confirm, workId }), {
      api: session.api,
      ifStoppedAfter: ({ notice }) => notice && 'It was stopped before anything was pushed.',
    });

  let report = await exchange();
  try {
    while (report.notice) {
      await requireConsent(report, report.notice, options);
      const next = await exchange(report.notice.digest);
      report = { ...next, received: report.received + next.received };
    }
  } finally {
    // A sync that may not push has merged all the same.
    if (options.json) printJson(report);
    else printReport(session, report);
  }
}

export async function printStatus({ api }: Session, { json }: JsonOption): Promise<void> {
  const status = await api.sync.status.query();
  if (json) return printJson(status);
  if (!status.isShared) return print('This ledger has not been pushed.');

  const { subjects } = await api.sync.unpushed.query();
  print(`Remote: ${status.remote ?? 'origin'}${status.name ? `, as ${status.name}` : ''}`);
  print(`Last contact: ${status.lastExchangeAt ?? 'unknown'}`);
  print(`Unpushed: ${subjects ? `${plural(status.unpushed, 'event')} of ${subjects}` : 'nothing'}`);
  status.toDo.forEach(printWarning);
}

/** The server that makes the call may be in another folder. */
function absoluteIfPath(remote: string): string {
  const isPath = /^[.~]|\//.test(remote) && existsSync(resolveTypedPath(remote));
  return isPath ? resolveTypedPath(remote) : remote;
}

async function requireConsent(
  { warnings }: Report,
  { reason, paragraphs, secrets, secretCount, redactCommand }: Notice,
  { yes, allowSecrets }: ExchangeOptions,
): Promise<void> {
  // Said once, and before the question that they may bear on.
  for (const warning of warnings.splice(0)) printWarning(warning);
  printNotice(paragraphs.join('\n\n'));

  for (const { description } of secrets) printWarning(`Likely secret. ${description}`);
  if (secretCount > secrets.length) printWarning(`And ${secretCount - secrets.length} more.`);

  const redact = `Remove them first: ${redactCommand}`;
  if (atTerminal() && !yes) {
    if (secretCount > 0) printNotice(redact);
    return requireConfirmation(secretCount > 0 ? 'Push it with those in it?' : 'Push it?');
  }

  if (secretCount > 0 && !allowSecrets) {
    const cause = `Nothing was pushed, because of ${plural(secretCount, 'likely secret')}.`;
    throw new LedgerError(
      'refused',
      cause,
      `${redact}\nIf they are harmless, add --allow-secrets.`,
    );
  }
  if (!yes && reason !== 'secrets') {
    const fix = 'Run the command in a terminal, or agree to the above with --yes.';
    throw new LedgerError('refused', 'Nothing was pushed, because this needs your consent.', fix);
  }
}

function printReport({ project }: Session, report: Report): void {
  const { address, ref, received, sent, waiting, notice } = report;
  const where = `${ref} at ${address}`;

  if (received > 0) print(`Received ${plural(received, 'event')} from ${where}.`);
  if (sent > 0) print(`Pushed ${plural(sent, 'event')} to ${where}.`);
  if (received + sent === 0 && !notice) print(`Nothing new was exchanged with ${where}.`);
  if (waiting > 0) {
    const sync = shownCommand(project, 'sync');
    print(
      `The remote has ${plural(waiting, 'event')} that this ledger lacks. Take them in: ${sync}`,
    );
  }
  [...report.warnings, ...report.toDo].forEach(printWarning);
}
