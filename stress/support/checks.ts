import { Database } from '@/server/store/sqlite/database';
import type { Ending } from './child';
import type { Trial } from './trial';

export type Fault = (line: string) => void;

const CRASH = /^\s+at .*:\d+:\d+|DLG_DEBUG|Node\.js v\d/m;
const PRISMA = /prisma|invocation|DriverAdapter|\bP2\d{3}\b/i;

const INTERNALS: [RegExp, string][] = [
  [
    /SQLITE_|SqliteError|disk image|not a database|database or disk|disk I\/O|readonly database|unable to open database|malformed|no such (table|column)|constraint failed/,
    "has SQLite's bare text",
  ],
  [/\bE(NOSPC|ROFS|ACCES|PERM|FBIG|NOENT|DQUOT)\b/, "has the system's bare text"],
];

/** A fix is an instruction, on a line after the cause. */
const FIX =
  /\n.*\b(check|free|restore|stop|close|wait|run|try|make|raise|choose|remove|move|copy|start|look|see)\b/i;

/** What is wrong with a failure as a user saw it, or null. */
export function faultOfMessage(message: string, cause: RegExp): string | null {
  if (CRASH.test(message)) return 'is a crash, or has a stack trace';
  if (PRISMA.test(message)) return "has Prisma's text";

  // SQLite's or the system's own words may follow ours, in brackets.
  const ours = message.trim().replaceAll(/\((?:[^()\n]|\([^()\n]*\))*\)/g, '');

  const [, internal] = INTERNALS.find(([pattern]) => pattern.test(ours)) ?? [];
  if (internal) return internal;
  if (!cause.test(ours)) return 'does not name the cause';
  return FIX.test(ours) ? null : 'gives no fix';
}

export function expectExplained(trial: Trial, what: string, message: string, cause: RegExp): void {
  const fault = faultOfMessage(message, cause);
  if (fault) trial.fault(`The failure of ${what} ${fault}:\n${message.slice(0, 1200)}`);
  else if (trial.options.verbose) trial.say(`${what}:\n${message}`);
}

/** A process may succeed, and may fail or report an error for this cause. Says if it succeeded. */
export function expectOrderly(trial: Trial, what: string, ending: Ending, cause: RegExp): boolean {
  const { status, signal, stdout, stderr } = ending;

  if (signal) trial.fault(`${what} was ended by ${signal}.\n${stderr}`);
  else if (status !== 0) expectExplained(trial, what, stderr + stdout, cause);
  else if (/error/i.test(stderr)) expectExplained(trial, what, stderr, cause);
  return status === 0;
}

/** What is wrong with the ledger: it must verify, and hold each acknowledged write once. */
export async function faultsOfLedger(trial: Trial): Promise<string[]> {
  const { status, stdout, stderr } = await trial.dlg(['verify']);
  const failure = status === 0 ? [] : [`dlg verify failed:\n${stdout}${stderr}`];
  return [...failure, ...faultsOfWrites(trial)];
}

export function faultsOfWrites(trial: Trial): string[] {
  const stored = marksIn(trial.sandbox.project.ledgerFile);
  const lost = [...trial.acknowledged].filter((mark) => !stored.has(mark));
  const doubled = [...stored].filter(([, events]) => events > 1).map(([mark]) => mark);

  return [
    lost.length > 0 && `Acknowledged, and lost: ${lost.slice(0, 10).join(', ')}`,
    doubled.length > 0 && `Written more than once: ${doubled.slice(0, 10).join(', ')}`,
  ].filter((fault) => fault !== false);
}

export async function expectSound(trial: Trial, when: string): Promise<void> {
  for (const fault of await faultsOfLedger(trial)) trial.fault(`${when}: ${fault}`);
}

/** In how many events each mark stands. Read from the file, so as not to take the product's word. */
export function marksIn(ledgerFile: string): Map<string, number> {
  const db = new Database(ledgerFile, { fileMustExist: true, readonly: true });
  try {
    // A tombstone repeats the text that it masks, and what is written for a model quotes others.
    const events = db.prepare<[], string>(
      `SELECT group_concat(body) FROM Text JOIN Event ON id = eventId
       WHERE type <> 'text.redacted' AND name NOT IN ('prompt', 'brief', 'handoff', 'seen') GROUP BY eventId`,
    );
    const counts = new Map<string, number>();

    for (const texts of events.pluck().iterate()) {
      for (const mark of new Set(texts.match(/mark\d+x/g))) {
        counts.set(mark, (counts.get(mark) ?? 0) + 1);
      }
    }
    return counts;
  } finally {
    db.close();
  }
}

export function countOf(trial: Trial, table: string): number {
  return trial.rows(`SELECT 1 FROM ${table}`).length;
}

/** `expected` has the number of rows by table. */
export function expectCounts(trial: Trial, fault: Fault, expected: Record<string, number>): void {
  for (const [table, count] of Object.entries(expected)) {
    const found = countOf(trial, table);
    if (found !== count) fault(`${table} has ${found} rows, and should have ${count}.`);
  }
}
