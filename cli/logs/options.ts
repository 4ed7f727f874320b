import { InvalidArgumentError, Option } from 'commander';
import { LedgerError } from '@/server/errors';
import { collect, jsonOption, parseId, type JsonOption } from '../arguments';
import type { DlgCommand } from '../dlg-command';
import { readInput } from '../input';

export interface LogOptions extends JsonOption {
  ledger?: string;
}

export interface WriteOptions extends LogOptions {
  message?: string;
  fromFile?: string;
  as?: string;
  idempotencyKey?: string;
  evidence?: string[];
}

/** A variable that each agent CLI sets for the commands that it runs. */
const HARNESS_VARIABLES = [
  ['codex', 'CODEX_THREAD_ID'],
  ['codex', 'CODEX_SANDBOX_NETWORK_DISABLED'],
  ['gemini', 'GEMINI_CLI'],
  ['claude', 'CLAUDECODE'],
] as const;

export function ledgerOption(): Option {
  return new Option('--ledger <slug>', 'the work log (default: the only one that is open)');
}

export function limitOption(what: string): Option {
  return new Option('-n, --limit <count>', `at most so many ${what}`).argParser(parseId);
}

export function evidenceOption(): Option {
  const help = 'commit:HASH, file:PATH[:LINE] or any other TYPE:REF; may be repeated';
  return new Option('--evidence <ref>', help).argParser(collect);
}

export function withWriter(command: DlgCommand): DlgCommand {
  return command
    .option('--as <name>', 'who you say you are; shown as a claim, beside what is recorded')
    .option('--idempotency-key <key>', 'makes a repeat of this write add nothing')
    .addOption(jsonOption());
}

export function withWriting(command: DlgCommand, message: string): DlgCommand {
  const fromFile = new Option('--from-file <file>', 'the message from a file, or - for stdin');
  return withWriter(
    command
      .option('-m, --message <text>', message)
      .addOption(fromFile.conflicts('message'))
      .addOption(ledgerOption()),
  );
}

export function splitList(typed: string): string[] {
  return typed.split(',').flatMap((each) => each.trim() || []);
}

/** `name=a,b`, which may be repeated. */
export function collectValues(
  typed: string,
  earlier: Record<string, string[]> = {},
): Record<string, string[]> {
  const [, name, values = ''] = /^\s*([^=\s]+)\s*(?:=(.*))?$/s.exec(typed) ?? [];
  if (!name) throw new InvalidArgumentError('Give a field and its values, as in status=open,done.');

  const known = new Map(Object.entries(earlier)).get(name) ?? [];
  return { ...earlier, [name]: [...known, ...splitList(values)] };
}

export interface Writer {
  as?: string;
  idempotencyKey?: string;
  process: { cwd: string; pid: number; harness?: 'claude' | 'codex' | 'gemini' };
}

export function writerOf({ as, idempotencyKey }: WriteOptions): Writer {
  const harness = HARNESS_VARIABLES.find(([, variable]) => process.env[variable])?.[0];
  return { as, idempotencyKey, process: { cwd: process.cwd(), pid: process.pid, harness } };
}

export async function writingOf(
  options: WriteOptions,
): Promise<Writer & { log?: string; message: string; evidence?: string[] }> {
  const { ledger, message = '', fromFile, evidence } = options;
  return {
    ...writerOf(options),
    log: ledger,
    message: fromFile === undefined ? message : await readInput('the message', fromFile),
    evidence,
  };
}

/** For the commands that, as in chit, also take the slug as an operand. */
export function namedLog(operand: string | undefined, { ledger }: LogOptions): string | undefined {
  if (!operand || !ledger || operand === ledger) return operand ?? ledger;
  throw new LedgerError('invalid_input', `Both ${operand} and ${ledger} are named.`, 'Name one.');
}
