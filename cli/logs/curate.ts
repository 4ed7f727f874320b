import { shownCommand } from '@/server/config/shown-command';
import { LedgerError } from '@/server/errors';
import { jsonOption } from '../arguments';
import type { CliContext } from '../context';
import { DlgCommand } from '../dlg-command';
import { print, printJson } from '../output';
import { ledgerOption, namedLog, splitList, withWriting, writingOf } from './options';
import type { LogOptions, WriteOptions } from './options';
import { printTail, printVocabulary } from './print';
import { printWritten } from './write';

export function rollupCommand(context: CliContext): DlgCommand {
  const command = new DlgCommand('rollup', context)
    .description('put finished entries under one summary; without ids, list what is not rolled up')
    .argument('[ids...]', 'entries or other roll-ups');

  return withWriting(command, 'the summary')
    .examples('dlg log rollup', 'dlg log rollup 3f2a91c04b 9d07be5512 -m "Retries are capped"')
    .connected(async ({ api, project }, typed: string[], options: WriteOptions) => {
      const ids = typed.flatMap(splitList);
      if (ids.length > 0 || (options.message ?? options.fromFile)) {
        const writing = await writingOf(options);
        return printWritten(await api.logs.rollUp.mutate({ ...writing, ids }), options);
      }

      const tail = await api.logs.tail.query({ log: options.ledger, limit: 50 });
      if (options.json) return printJson(tail);

      printTail(project, tail, []);
      const submit = ['rollup', 'ID', 'ID', '-m', 'the summary', '--ledger', tail.log];
      print(`\nTo roll up a finished thread: ${shownCommand(project, 'log', ...submit)}`);
    });
}

export function vocabCommand(context: CliContext): DlgCommand {
  const list = new DlgCommand('list', context)
    .description('list the fields and their values')
    .addOption(ledgerOption())
    .addOption(jsonOption())
    .connected(async ({ api }, options: LogOptions) => {
      const { vocabulary } = await api.logs.show.query({ log: options.ledger, limit: 1 });
      if (options.json) printJson(vocabulary);
      else printVocabulary(vocabulary, Infinity);
    });

  const add = new DlgCommand('add', context)
    .description('allow one more value; this is recorded as an entry')
    .usage('[options] [slug] <field> <value>')
    .argument('<words...>');

  withWriting(add, 'why').connected(async ({ api }, words: string[], options: WriteOptions) => {
    const [value, field, slug, ...extra] = words.toReversed();
    if (!value || !field || extra.length > 0) {
      const fix = 'Give a field and one value, as in: vocab add status blocked';
      throw new LedgerError('invalid_input', 'That is not a field and a value.', fix);
    }

    const writing = { ...(await writingOf(options)), log: namedLog(slug, options) };
    printWritten(await api.logs.allowValue.mutate({ ...writing, field, value }), options);
  });

  return new DlgCommand('vocab', context)
    .description("list a log's vocabulary, or add a value to it")
    .addCommand(list, { isDefault: true })
    .addCommand(add)
    .examples('dlg log vocab add relay-fix status blocked -m "Waits on ops"');
}
