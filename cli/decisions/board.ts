import { Argument, Option } from 'commander';
import type { Inputs } from '@/client/api';
import { sameWords } from '@/server/debate/wording';
import { parseId, problemArgument, yesOption, type YesOption } from '../arguments';
import type { CliContext } from '../context';
import { DlgCommand } from '../dlg-command';
import { print } from '../output';
import { askPerson } from '../person';
import { describePoint, hanging } from '../problems/describe';
import type { Session } from '../session';

type Ruling = Inputs['board']['rule'];
type Resolving = Inputs['board']['resolve'];

interface RuleOptions extends YesOption {
  primary?: boolean;
  reviewer?: string;
}

interface MergeOptions extends YesOption {
  into?: string;
  undo?: boolean;
}

type ResolveOptions = YesOption & Pick<Resolving, 'note' | 'title' | 'description'>;

const RESOLUTIONS: Record<Resolving['resolution'], string> = {
  accept: 'Accept the objection',
  reject: 'Reject the objection',
  own: 'Put your own alternative in place of both positions',
  defer: 'Defer the matter',
  withdrawn: 'Note that the reviewer has withdrawn it',
};

export function ruleCommand(context: CliContext): DlgCommand {
  const command = new DlgCommand('rule', context);

  return command
    .description('decide a point of the board, which closes its disagreements')
    .addArgument(problemArgument())
    .argument('<key>', "the point's key, such as K2", (typed) => typed.replace(/^\[(.+)]$/, '$1'))
    .argument('[text...]', 'your ruling or, when you take a side, a note')
    .addOption(new Option('--primary', "go with the primary's position").conflicts('reviewer'))
    .option('--reviewer <name>', "go with this reviewer's")
    .addOption(yesOption())
    .examples('dlg rule 3 K2 --reviewer gemini', 'dlg rule 3 K2 "Poll every second"')
    .action((problemId: number, key: string, words: string[], options: RuleOptions) => {
      const call =
        callOf(words.join(' '), options) ??
        command.error('error: give your ruling, --primary or --reviewer');
      return context.connected((session) => rule(session, { problemId, key, call }, options));
    });
}

export function resolveCommand(context: CliContext): DlgCommand {
  return new DlgCommand('resolve', context)
    .description("close one reviewer's disagreement")
    .argument('<disagreement>', 'its number in `dlg show`', parseId)
    .addArgument(
      new Argument('<resolution>', 'what to do with it').choices(Object.keys(RESOLUTIONS)),
    )
    .option('--note <text>', 'why')
    .option('--title <text>', 'for own: what to do instead')
    .option('--description <text>', 'for own: the details')
    .addOption(yesOption())
    .examples('dlg resolve 7 reject --note "The load is too low to matter"')
    .connected(resolve);
}

export function mergeCommand(context: CliContext): DlgCommand {
  const command = new DlgCommand('merge', context);

  return command
    .description('settle a duplicate concern together with another point')
    .addArgument(problemArgument())
    .argument('<key>', "the duplicate's key, such as N2")
    .addOption(new Option('--into <key>', 'the point that says the same').conflicts('undo'))
    .option('--undo', 'make it a point of its own again')
    .addOption(yesOption())
    .examples('dlg merge 3 N2 --into N1', 'dlg merge 3 N2 --undo')
    .action((problemId: number, key: string, options: MergeOptions) => {
      if (!options.into && !options.undo) command.error('error: give --into or --undo');
      return context.connected((session) => merge(session, problemId, key, options));
    });
}

async function merge(
  session: Session,
  problemId: number,
  key: string,
  options: MergeOptions,
): Promise<void> {
  const { into = null } = options;
  const { board } = await session.api.problems.get.query({ problemId });
  const named = board.filter((point) =>
    [key, into].some((each) => sameWords(point.key, each ?? '')),
  );
  const question = into ? `Merge [${key}] into [${into}]?` : `Separate [${key}] again?`;
  const api = await askPerson(
    session,
    options,
    question,
    named.flatMap((point) => describePoint(point)).join('\n'),
  );

  await api.board.merge.mutate({ problemId, key, into });
  print(into ? `merged [${key}] into [${into}]` : `[${key}] is a point of its own again`);
}

function callOf(text: string, { primary, reviewer }: RuleOptions): Ruling['call'] | undefined {
  if (primary) return { side: 'primary', note: text };
  if (reviewer) return { side: 'reviewer', reviewer, note: text };
  return text ? { side: 'own', text } : undefined;
}

async function rule(session: Session, ruling: Ruling, options: RuleOptions): Promise<void> {
  const { problemId, key, call } = ruling;
  const { board } = await session.api.problems.get.query({ problemId });
  const point = board.find((each) => each.key.toLowerCase() === key.toLowerCase());

  const side = point?.sides.find(({ reviewer }) => sameWords(reviewer, options.reviewer ?? ''));
  const words = call.side === 'primary' ? point?.position : side?.words;
  const verdict =
    call.side === 'own'
      ? call.text
      : hanging(`go with ${options.reviewer ?? 'the primary'}\n${words ?? ''}`);
  const shown = [...(point ? describePoint(point) : []), `Your ruling: ${verdict}`].join('\n');
  const api = await askPerson(session, options, `Rule on [${key}] of #${problemId}?`, shown);

  const seen = { rulingId: point?.ruling?.id ?? null, words: words ?? '' };
  await api.board.rule.mutate({ ...ruling, seen });
  print(`ruled on [${point?.key ?? key}] of #${problemId}`);
}

async function resolve(
  session: Session,
  disagreementId: number,
  resolution: Resolving['resolution'],
  options: ResolveOptions,
): Promise<void> {
  const { note, title, description } = options;
  const question = `${RESOLUTIONS[resolution]}, and close disagreement ${disagreementId}?`;
  const { reviewer, key, ...seen } = await session.api.board.objection.query({ disagreementId });
  const since = seen.state === 'withdrawn' ? ', who has since agreed' : '';
  const objection = hanging(`${key && `On [${key}], `}${reviewer}${since}: ${seen.argument}`);
  const shown = [objection, title, description, note].filter(Boolean).join('\n');
  const api = await askPerson(session, options, question, shown);

  await api.board.resolve.mutate({ disagreementId, resolution, note, title, description, seen });
  print(`disagreement ${disagreementId} closed: ${resolution}`);
}
