import type { Inputs, Outputs } from '@/client/api';
import { jsonLine } from '@/server/transfer/json-line';
import { jsonOption, parseDuration } from '../arguments';
import type { CliContext } from '../context';
import { DlgCommand } from '../dlg-command';
import { print, printJson, printNotice } from '../output';
import type { Session } from '../session';
import { ledgerOption, limitOption, splitList, type LogOptions } from './options';
import { printEntry } from './print';

/** As `timeout` exits. */
const EXIT_TIMED_OUT = 124;
const DEFAULT_TIMEOUT_MS = 60_000;

/** Short, so that a server that starts or stops meanwhile is soon noticed. */
const ONE_WAIT_MS = 2000;

interface ReadOptions extends LogOptions {
  key?: string;
  kind?: string;
  as?: string;
  value?: string[];
  limit?: number;
}

interface WatchOptions extends ReadOptions {
  since?: string;
  follow?: boolean;
  timeout?: number;
}

type Arrived = Outputs['logs']['since'];

export function sinceCommand(context: CliContext): DlgCommand {
  const command = new DlgCommand('since', context)
    .description('the entries that arrived after a cursor, each exactly once')
    .argument('[cursor]', 'any id that a write or a read printed (default: the beginning)');

  return withFilters(command)
    .examples('dlg log since 3f2a91c04b', 'dlg log since --kind handoff')
    .connected(async (session, cursor: string | undefined, options: ReadOptions) => {
      const arrived = await session.api.logs.since.query({ ...queryOf(options), cursor });
      printArrived(session, arrived, options);
    });
}

export function watchCommand(context: CliContext): DlgCommand {
  const command = new DlgCommand('watch', context)
    .description('wait for matching entries; exits with 124 if none came in time')
    .option('--since <cursor>', 'also what has arrived since then (default: only from now on)')
    .option('-f, --follow', 'go on printing entries until the log is closed')
    .option('--timeout <time>', 'such as 90s (default: 60s; with --follow, none)', parseTimeout);

  return withFilters(command)
    .examples(
      'dlg log watch --since 3f2a91c04b --value done,failed --timeout 10m',
      'dlg log watch --follow --json',
    )
    .connected(watch);
}

/** A bare number is seconds, as `timeout` takes it. */
function parseTimeout(typed: string): number {
  return parseDuration(/^[\d.]+$/.test(typed) ? `${typed}s` : typed);
}

async function watch(session: Session, options: WatchOptions): Promise<void> {
  const { logs } = session.api;
  const { follow, json, timeout = follow ? Infinity : DEFAULT_TIMEOUT_MS } = options;
  const deadline = performance.now() + timeout;
  let from = await startOf(session, options);

  // A reader that has left, as `head` does, shows only when a write to it has failed.
  let hasReader = true;
  process.stdout.once('error', () => (hasReader = false));

  while (hasReader) {
    const timeoutMs = Math.ceil(Math.max(0, Math.min(ONE_WAIT_MS, deadline - performance.now())));
    const arrived = await logs.watch.query({ ...queryOf(options), ...from, timeoutMs });
    const { log, entries, cursor, more, ending } = arrived;
    from = { log, cursor: cursor ?? undefined };

    for (const entry of follow ? entries : []) {
      if (json) process.stdout.write(jsonLine(entry));
      else printEntry(session.project, entry);
    }

    const isFound = !follow && entries.length > 0;
    const isClosed = ending !== null && !more;
    if (!isFound && !isClosed && performance.now() < deadline) continue;

    if (follow) printNotice(`cursor: ${cursor ?? 'none'}`);
    else printArrived(session, arrived, options);

    if (isClosed) printNotice(`The work log is closed as ${ending}.`);
    else if (!isFound && !follow) {
      printNotice('Nothing matched in time. Watch again with --since and that cursor.');
      process.exitCode = EXIT_TIMED_OUT;
    }
    return;
  }
}

async function startOf(
  { api }: Session,
  { ledger, since }: WatchOptions,
): Promise<{ log?: string; cursor?: string }> {
  if (since !== undefined) return { log: ledger, cursor: since };

  const { slug, cursor } = await api.logs.show.query({ log: ledger, limit: 1 });
  printNotice(`Watching ${slug} from ${cursor ?? 'its beginning'}.`);
  return { log: slug, cursor: cursor ?? undefined };
}

function withFilters(command: DlgCommand): DlgCommand {
  return command
    .addOption(ledgerOption())
    .option('--key <key>', 'only entries about this key')
    .option('--value <values>', 'only those that set one of these, as in done,failed', splitList)
    .option('--kind <kind>', 'only notes of this kind')
    .option('--as <name>', 'only entries that claim this name')
    .addOption(limitOption('entries at a time (default: 50)'))
    .addOption(jsonOption());
}

function queryOf({ ledger, key, kind, as, value, limit }: ReadOptions): Inputs['logs']['since'] {
  return { log: ledger, key, kind, as, values: value, limit };
}

function printArrived({ project }: Session, arrived: Arrived, { json }: ReadOptions): void {
  if (json) return printJson(arrived);

  for (const entry of arrived.entries) printEntry(project, entry);
  if (arrived.more) print('There is more: read on from this cursor.');
  if (arrived.cursor) print(`cursor: ${arrived.cursor}`);
}
