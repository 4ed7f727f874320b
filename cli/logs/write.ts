import { Option } from 'commander';
import type { Outputs } from '@/client/api';
import { LedgerError } from '@/server/errors';
import { EVIDENCE_MARKS } from '@/machines/log-wording';
import { parseId } from '../arguments';
import type { CliContext } from '../context';
import { DlgCommand } from '../dlg-command';
import { oneLine, print, printJson, printNotice, printWarning } from '../output';
import { collectValues, evidenceOption, namedLog, withWriter, withWriting } from './options';
import { writerOf, writingOf, type LogOptions, type WriteOptions } from './options';

type Written = Outputs['logs']['set'];

/** The id goes alone to standard output, so that a script can keep it as a cursor. */
export function printWritten(written: Written, { json }: LogOptions): void {
  if (json) return printJson(written);

  print(written.id);
  if (written.repeated) return printNotice('This was written before. Nothing was added.');

  for (const { ref, check } of written.evidence) {
    if (check === 'found' || check === 'unchecked') continue;
    printWarning(`${oneLine(ref)} is recorded, and marked: ${EVIDENCE_MARKS[check]}.`);
  }
}

interface CreateOptions extends WriteOptions {
  scope: string;
  field?: Record<string, string[]>;
  requireEvidence?: Record<string, string[]>;
  problem?: number;
}

export function createCommand(context: CliContext): DlgCommand {
  const command = new DlgCommand('create', context)
    .description('start a work log')
    .argument('<slug>', 'its name, which is never used again: letters, digits and hyphens')
    .requiredOption('--scope <text>', 'what it is for')
    .option(
      '--field <name=values>',
      'a field and its values, or none for free text; may be repeated (default: status=open,done,failed,blocked)',
      collectValues,
    )
    .option('--require-evidence <name=values>', 'values that need --evidence', collectValues)
    .option('--problem <id>', 'the problem in whose workspace it is shown', parseId);

  return withWriter(command)
    .examples(
      'dlg log create relay-fix --scope "Fix the retry storm" --require-evidence status=done',
    )
    .connected(async ({ api }, slug: string, options: CreateOptions) => {
      const { scope, field: fields, requireEvidence, problem: problemId } = options;
      const log = { slug, scope, fields, requireEvidence, problemId };
      printWritten(await api.logs.create.mutate({ ...writerOf(options), ...log }), options);
    });
}

type SetOptions = WriteOptions & { rename?: string };

export function setCommand(context: CliContext): DlgCommand {
  const command = new DlgCommand('set', context)
    .description("set a key's fields")
    .argument('<key>', 'a task, or whatever else has a state')
    .argument('[field=value...]')
    .option('--rename <title>', 'give the key a title')
    .addOption(evidenceOption());

  return withWriting(command, 'why, or what happened')
    .examples(
      'dlg log set task-1 status=open -m "Reproducing first" --as alice',
      'dlg log set task-1 status=done --evidence commit:HEAD --evidence file:src/relay.ts:40',
    )
    .connected(async ({ api }, key: string, pairs: string[], options: SetOptions) => {
      const writing = await writingOf(options);
      const entry = { ...writing, key, values: valuesIn(pairs), title: options.rename };
      printWritten(await api.logs.set.mutate(entry), options);
    });
}

function valuesIn(pairs: string[]): Record<string, string> {
  const values = new Map<string, string>();

  for (const pair of pairs) {
    const [, field, value] = /^([^=]+)=(.+)$/s.exec(pair) ?? [];
    if (!field || !value) {
      const fix = 'Write field=value, as in status=open. A message goes after -m, in quotes.';
      throw new LedgerError('invalid_input', `"${pair}" does not set a field.`, fix);
    }
    if (values.has(field)) {
      throw new LedgerError('invalid_input', `${field} is set twice.`, 'Give it one value.');
    }
    values.set(field, value);
  }
  return Object.fromEntries(values);
}

type NoteOptions = WriteOptions & { kind?: string; key?: string };

export function noteCommand(context: CliContext): DlgCommand {
  const command = new DlgCommand('note', context)
    .description('add a note; whatever its kind, it decides nothing')
    .argument('[text...]', 'the note, in place of -m')
    .option('-k, --kind <kind>', 'such as handoff, gotcha or postmortem (default: note)')
    .option('--key <key>', 'the key that it is about')
    .addOption(evidenceOption());

  return withWriting(command, 'the note (default: standard input)')
    .examples('dlg log note -k handoff --key task-2 --from-file handoff.md')
    .connected(async ({ api }, words: string[], options: NoteOptions) => {
      const writing = await writingOf({ ...options, ...noteSource(words, options) });
      const note = { ...writing, kind: options.kind, key: options.key };
      printWritten(await api.logs.note.mutate(note), options);
    });
}

function noteSource(words: string[], { message, fromFile }: WriteOptions): WriteOptions {
  const hasFlag = message !== undefined || fromFile !== undefined;
  if (words.length === 0) return hasFlag ? {} : { fromFile: '-' };
  if (!hasFlag) return words.join(' ') === '-' ? { fromFile: '-' } : { message: words.join(' ') };

  const fix = 'Put the whole note in quotes, and name a log with --ledger.';
  throw new LedgerError('invalid_input', `The note is given twice: "${words[0]}" is extra.`, fix);
}

interface CloseOptions extends WriteOptions {
  asState: NonNullable<Outputs['logs']['show']['ending']>;
  supersededBy?: string;
}

export function closeCommand(context: CliContext): DlgCommand {
  const command = new DlgCommand('close', context)
    .description('close a work log for good; it stays readable')
    .argument('[slug]')
    .addOption(
      new Option('--as-state <state>', 'how it ended')
        .choices(['shipped', 'abandoned', 'superseded'])
        .makeOptionMandatory(),
    )
    .option('--superseded-by <slug>', 'the log in which the work goes on');

  return withWriting(command, 'a last word')
    .examples('dlg log close relay-fix --as-state shipped')
    .connected(async ({ api }, slug: string | undefined, options: CloseOptions) => {
      const writing = { ...(await writingOf(options)), log: namedLog(slug, options) };
      const closing = { ...writing, ending: options.asState, successor: options.supersededBy };
      printWritten(await api.logs.close.mutate(closing), options);
    });
}
