import { Option } from 'commander';
import type { Outputs } from '@/client/api';
import { RECORD_STATUSES, type RecordStatus } from '@/server/memory/types';
import { jsonOption, parseId, type JsonOption } from '../arguments';
import { inSession, type CliContext } from '../context';
import { DlgCommand } from '../dlg-command';
import { print, printHeading, printJson, printNotice } from '../output';
import type { Session } from '../session';
import { printAbsence } from './absence';
import { describeRecord, printRecord } from './describe';
import { memoryProject } from './memory-project';

interface Options extends JsonOption {
  domain?: string;
  status?: RecordStatus;
  limit: number;
  upkeep?: boolean;
}

export function recordsCommand(context: CliContext): DlgCommand {
  return new DlgCommand('records', context)
    .description('list the decisions on record, newest first, or show one')
    .argument('[id]', 'a record, such as d-3, or an approved problem, such as 12')
    .option('--domain <name>', 'only this domain')
    .addOption(new Option('--status <status>', 'only this status').choices(RECORD_STATUSES))
    .option('--limit <number>', 'how many to list, up to 1000', parseId, 50)
    .option('--upkeep', 'list near-duplicates and stale records instead')
    .addOption(jsonOption())
    .examples('dlg records --domain storage', 'dlg records d-3', 'dlg records --upkeep')
    .action(async (id: string | undefined, options: Options) =>
      inSession(await memoryProject(context), (session) => {
        if (id !== undefined) return show(session, id, options);
        return options.upkeep ? upkeep(session, options) : list(session, options);
      }),
    );
}

async function show({ api }: Session, id: string, { json }: JsonOption): Promise<void> {
  const record = await api.records.get.query({ id });
  if (json) return printJson(record);

  printRecord(record);
  if (record.problemId) await printAbsence(api, record.problemId);
}

async function list({ api }: Session, { domain, status, limit, json }: Options): Promise<void> {
  const { records, total } = await api.records.list.query({ domain, status, limit });
  if (json) return printJson({ records, total });

  if (total === 0) return printNotice('There are no such records.');
  print(records.map(describeRecord).join('\n'));
  if (total > records.length) printNotice(`These are ${records.length} of ${total}; see --limit.`);
}

async function upkeep({ api }: Session, { domain, limit, json }: Options): Promise<void> {
  const found = await api.records.upkeep.query({ domain, limit });
  if (json) return printJson(found);

  printHeading(`Groups of near-duplicates: ${found.duplicateCount}`);
  for (const group of found.duplicates) print(`${describeGroup(group)}\n`);
  printHeading(`Standing for over 90 days: ${found.staleCount}`);
  for (const record of found.stale) print(describeRecord(record));
}

function describeGroup({ records, size }: Outputs['records']['upkeep']['duplicates'][0]): string {
  const others = size > records.length ? [`and ${size - records.length} more`] : [];
  return [...records.map(describeRecord), ...others].join('\n');
}
