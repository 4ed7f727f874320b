import { Option } from 'commander';
import { shownCommand } from '@/server/config/shown-command';
import { plural } from '@/server/wording';
import { jsonOption, parseId, type JsonOption } from '../arguments';
import type { CliContext } from '../context';
import { DlgCommand } from '../dlg-command';
import { oneLine, print, printExactly, printJson, printTable } from '../output';
import { ledgerOption, limitOption, namedLog, type LogOptions } from './options';
import { printEntry, printState, printTail } from './print';

interface ListOptions extends JsonOption {
  problem?: number;
  skip?: number;
}

export function listCommand(context: CliContext): DlgCommand {
  return new DlgCommand('list', context)
    .alias('ls')
    .description('list the work logs, open ones first')
    .option('--problem <id>', "only a problem's", parseId)
    .option('--skip <count>', 'leave out the first so many', parseId)
    .addOption(jsonOption())
    .connected(async ({ api, project }, { problem, skip = 0, json }: ListOptions) => {
      const { logs, total } = await api.logs.list.query({ problemId: problem, offset: skip });
      if (json) return printJson({ logs, total });
      if (logs.length === 0) return print('No work logs.');

      printTable(
        logs.map((log) => [
          log.slug,
          log.ending ?? 'open',
          plural(log.entries, 'entry', 'entries'),
          `${log.problem ? `#${log.problem.id} ` : ''}${log.scope}`,
        ]),
      );
      const seen = skip + logs.length;
      const next = ['--skip', `${seen}`, ...(problem ? ['--problem', `${problem}`] : [])];
      if (seen < total) print(`The next: ${shownCommand(project, 'log', 'list', ...next)}`);
    });
}

interface ShowOptions extends LogOptions {
  id?: string;
  key?: string;
  before?: number;
  limit?: number;
}

export function showCommand(context: CliContext): DlgCommand {
  return new DlgCommand('show', context)
    .description('the present state: the vocabulary, each key, and recent notes')
    .argument('[slug]')
    .addOption(ledgerOption())
    .option('--key <key>', 'only this key')
    .addOption(new Option('--id <id>', 'one entry, whole').conflicts(['key', 'before', 'limit']))
    .option('--before <place>', 'the next page, as the last one gives it', parseId)
    .addOption(limitOption('keys (default: 30)'))
    .addOption(jsonOption())
    .connected(async ({ api, project }, slug: string | undefined, options: ShowOptions) => {
      const { id, key, before, limit, json } = options;
      const log = namedLog(slug, options);

      if (id === undefined) {
        const state = await api.logs.show.query({ log, key, before, limit });
        return json ? printJson(state) : printState(project, state);
      }

      const entry = await api.logs.entry.query({ log, id });
      if (json) return printJson(entry);

      printEntry(project, entry, Infinity);
      const { host, cwd, pid } = entry.local ?? {};
      const facts = [host && `host ${host}`, cwd && `folder ${cwd}`, pid && `process ${pid}`];
      if (host) print(oneLine(`Kept on this machine only: ${facts.filter(Boolean).join(', ')}`));
    });
}

interface TailOptions extends LogOptions {
  raw?: boolean;
  in?: string;
  key?: string;
  before?: string;
  limit?: number;
}

export function tailCommand(context: CliContext): DlgCommand {
  return new DlgCommand('tail', context)
    .description('the story so far, with finished threads as their summaries')
    .argument('[slug]')
    .addOption(ledgerOption())
    .option('--raw', 'every entry, also those under a roll-up')
    .addOption(new Option('--in <id>', 'what a roll-up holds').conflicts(['raw', 'key']))
    .option('--key <key>', 'every entry about one key')
    .option('--before <id>', 'the entries before this one')
    .addOption(limitOption('entries (default: 20)'))
    .addOption(jsonOption())
    .examples('dlg log tail --raw -n 50', 'dlg log tail --in 3f2a91c04b')
    .connected(async ({ api, project }, slug: string | undefined, options: TailOptions) => {
      const { raw, in: inside, key, before, limit } = options;
      const log = namedLog(slug, options);
      const tail = await api.logs.tail.query({ log, raw, inside, key, before, limit });
      if (options.json) return printJson(tail);

      printTail(project, tail, [
        ...(raw ? ['--raw'] : []),
        ...(inside ? ['--in', inside] : []),
        ...(key ? ['--key', key] : []),
        ...(limit ? ['-n', `${limit}`] : []),
      ]);
    });
}

export function exportCommand(context: CliContext): DlgCommand {
  return new DlgCommand('export', context)
    .description("write a work log in chit's format, which `dlg import` reads")
    .argument('[slug]')
    .addOption(ledgerOption())
    .option('-o, --out <file>', 'a new file (default: standard output)')
    .examples('dlg log export relay-fix --out relay-fix.jsonl')
    .connected(
      async ({ api }, slug: string | undefined, options: LogOptions & { out?: string }) => {
        const { newFile, saveFile } = await import('../save-file');
        const file = options.out === undefined ? undefined : newFile(options.out);
        const text = await api.logs.export.query({ log: namedLog(slug, options) });
        if (!file) return printExactly(text);

        await saveFile(file, [text]);
        print(file);
      },
    );
}
