import type { Request } from '@/server/redaction/orders';
import { plural } from '@/server/wording';
import { LedgerError } from '@/server/errors';
import type { YesOption } from '../arguments';
import { readInput } from '../input';
import { following } from '../long-work';
import { print, printJson } from '../output';
import { requirePerson } from '../person';
import { answerTo, atTerminal, requireConfirmation } from '../questions';
import type { Session } from '../session';
import { changesSomething, printPending, printReport } from './print-report';

interface RedactOptions extends YesOption {
  text?: string[];
  file?: string[];
  name?: string;
  pending?: boolean;
  decline?: boolean;
  declined?: boolean;
  reason?: string;
  dryRun?: boolean;
  json?: boolean;
}

export async function redactFrom(
  session: Session,
  event: string | undefined,
  options: RedactOptions,
): Promise<void> {
  const { reason, dryRun, json, yes } = options;
  const api = requirePerson(session, options);
  const what = await requestFrom(session, event, options);
  if (options.decline && 'confirm' in what) return declineAll(api, what.confirm, options);

  const input = { what, reason };
  if (dryRun || !yes) {
    const preview = await following(
      (workId) => api.redactions.preview.mutate({ ...input, workId }),
      {
        api: session.api,
        ifStoppedAfter: () => 'The redaction was stopped before it removed anything.',
      },
    );
    if (dryRun && json) return printJson(preview);

    const needsConsent = changesSomething(preview);
    if (dryRun || (needsConsent && !json)) printReport(session.project, preview, 'preview');
    if (dryRun) return;
    if (needsConsent) await requireConsent();
  }

  // With nothing to change it still purges the file, which finishes a redaction that was cut short.
  const report = await following(
    (workId) => api.redactions.redact.mutate({ ...input, workId }),
    session,
  );
  if (json) printJson(report);
  else
    printReport(session.project, report, yes || !changesSomething(report) ? 'result' : 'summary');
}

async function declineAll(
  api: Session['api'],
  tombstoneIds: string[],
  { dryRun, json, yes }: RedactOptions,
): Promise<void> {
  const count = tombstoneIds.length;
  if (count > 0 && !dryRun && !yes && atTerminal())
    await requireConfirmation('Keep the text here?');

  const result = dryRun
    ? { declined: count }
    : await api.redactions.decline.mutate({ tombstoneIds });
  if (json) return printJson(result);
  if (count === 0) return;

  const declined = `${dryRun ? 'This declines' : 'Declined'} ${plural(result.declined, 'redaction')}`;
  print(
    `${declined}. The text stays in this ledger, and is still left out of pushes and of its own export.`,
  );
}

async function requireConsent(): Promise<void> {
  if (atTerminal()) return requireConfirmation('Remove it? This cannot be undone.');

  throw new LedgerError(
    'refused',
    'Nothing was changed: a redaction cannot be undone, and there is no terminal to ask at.',
    'To go ahead, add --yes.',
  );
}

async function requestFrom(
  { api }: Session,
  eventId: string | undefined,
  { text = [], file = [], name, json, ...arrived }: RedactOptions,
): Promise<Request> {
  const pending = arrived.pending ?? arrived.decline ?? arrived.declined;
  const given = [...text, ...file, eventId, pending].filter((each) => each !== undefined);
  if (given.length > 1 || (name !== undefined && eventId === undefined)) {
    throw new LedgerError(
      'invalid_input',
      'Give just one of these: --text, --file, --pending, or an event, with or without --name.',
      'Put words that have spaces in quotes.',
    );
  }
  if (eventId !== undefined) return { eventId, names: name === undefined ? undefined : [name] };
  if (!pending) return { text: await wordsFrom(text[0], file[0]) };

  const waiting = await api.redactions.pending.query({ declined: arrived.declined });
  if (!json && waiting.length > 0) printPending(waiting);
  if (!json && waiting.length === 0) print('No redaction is waiting.');
  return { confirm: waiting.map(({ tombstoneId }) => tombstoneId) };
}

async function wordsFrom(text: string | undefined, file: string | undefined): Promise<string> {
  if (text !== undefined && text !== '-') return text;
  if (file !== undefined || text === '-' || !atTerminal()) return readInput('the words', file);

  const { password } = await import('@clack/prompts');
  return answerTo(
    password({ message: 'The words to remove, on one line (for several, use --file):' }),
  );
}
