import type { Api, Inputs } from '@/client/api';
import { isInsideRun } from '@/server/config/inside-run';
import {
  asMeOption,
  backgroundFileOption,
  jsonOption,
  parseId,
  type JsonOption,
} from '../arguments';
import type { CliContext } from '../context';
import { DlgCommand } from '../dlg-command';
import { readInput } from '../input';
import { print, printJson, printNotice } from '../output';
import { askIfClaimed } from '../person';
import { atTerminal } from '../questions';
import { describeRecord } from '../search/print-hit';
import type { Session } from '../session';

interface Options extends JsonOption {
  context?: string;
  file?: string;
  parent?: number;
  key?: string;
  asMe?: boolean;
}

export function newCommand(context: CliContext): DlgCommand {
  return new DlgCommand('new', context)
    .description('create a problem')
    .argument('<title...>', 'what has to be decided')
    .option('--context <text>', 'its background')
    .addOption(backgroundFileOption())
    .option('--parent <id>', 'the problem that it is part of', parseId)
    .option('--key <key>', 'your own name for it; a second run with the same key adds nothing')
    .addOption(asMeOption("record it as yours, not an agent's"))
    .addOption(jsonOption())
    .examples(
      'dlg new "Which queue?" --context "Jobs are lost on a restart"',
      'dlg new "Flaky checkout test" --file report.md --key shop/issues/41',
    )
    .connected(create);
}

async function create(session: Session, words: string[], options: Options): Promise<void> {
  const title = words.join(' ');
  const { file, parent: parentId, key: externalKey } = options;
  const context = file === undefined ? options.context : await readInput('the background', file);

  const shown = `${title}\n\n${context ?? ''}`;
  const api = await askIfClaimed(session, options, 'Create this problem as yours?', shown);
  const { problemId } = await api.problems.create.mutate({
    title,
    context,
    parentId,
    externalKey,
    atTerminal: atTerminal() && !isInsideRun(session.project),
  });

  if (options.json) return printJson({ id: problemId });
  print(`problem ${problemId}`);

  await printRelated(api, { title, context, exceptProblemId: problemId });
}

export async function printRelated(
  api: Api,
  problem: Inputs['search']['precedents'],
): Promise<void> {
  const related = await api.search.precedents.query(problem);
  if (related.length === 0) return;
  printNotice(['Related decisions:', ...related.map(describeRecord)].join('\n  '));
}
