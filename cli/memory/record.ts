import { asMeOption, collect, jsonOption, type JsonOption } from '../arguments';
import { inSession, type CliContext } from '../context';
import { DlgCommand } from '../dlg-command';
import { print, printJson } from '../output';
import { askIfClaimed } from '../person';
import type { Session } from '../session';
import { describeRecord } from './describe';
import { memoryProject } from './memory-project';

interface Options extends JsonOption {
  domain?: string;
  constraint?: string[];
  evidence?: string[];
  supersedes?: string;
  asMe?: boolean;
}

export function recordCommand(context: CliContext): DlgCommand {
  return new DlgCommand('record', context)
    .description('put a decision on record, with no debate')
    .argument('<text>', 'what was decided')
    .option('--domain <name>', 'what it is about (default: general, or that of the old record)')
    .option('--constraint <text>', 'a limit under which it was made; can be repeated', collect)
    .option('--evidence <text>', 'what it rests on; can be repeated', collect)
    .option('--supersedes <id>', 'the record that it replaces, such as d-3')
    .addOption(asMeOption("record it as your decision, not an agent's testimony"))
    .addOption(jsonOption())
    .examples(
      'dlg record "Release on Tuesdays" --domain process --as-me',
      'dlg record "Release daily" --supersedes d-3 --as-me',
    )
    .action(async (text: string, options: Options) =>
      inSession(await memoryProject(context), (session) => write(session, text, options)),
    );
}

async function write(session: Session, text: string, options: Options): Promise<void> {
  const { domain, constraint: constraints, evidence, supersedes: id } = options;
  const question = id ? `Supersede ${id} with this?` : 'Record this as your decision?';
  const { records } = await askIfClaimed(session, options, question, text);

  const record = { text, domain, constraints, evidence };
  const written = await (id === undefined
    ? records.commit.mutate(record)
    : records.supersede.mutate({ ...record, id }));

  if (options.json) printJson(written);
  else print(describeRecord(written));
}
