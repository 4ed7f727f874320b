import { Command, Option } from 'commander';
import type { Outputs } from '@/client/api';
import { jsonOption, problemArgument, yesOption } from '../arguments';
import type { JsonOption, YesOption } from '../arguments';
import type { CliContext } from '../context';
import { examples } from '../help';
import { print, printJson } from '../output';
import { askPerson, requirePerson } from '../person';
import { hanging } from '../problems/describe';
import type { Session } from '../session';

interface Options extends YesOption, JsonOption {
  note?: string;
  digest?: string;
  nothingToBuild?: boolean;
}

type Preview = Outputs['decisions']['previewApproval'];

const UNANSWERED: Record<Preview['unansweredWords'][number]['kind'], string> = {
  unclear: 'Unclear words of',
  concern: 'A concern raised by',
  objection: 'Since you decided it, an objection from',
  doubt: 'A doubt from',
  remark: 'Overall, from',
};

export function approveCommand(context: CliContext): Command {
  return new Command('approve')
    .description('read the brief for the selected alternative, and freeze it')
    .addArgument(problemArgument())
    .option('--note <text>', 'words for the implementer, which become part of the brief')
    .option('--digest <digest>', 'refuse unless the brief is the one with this digest')
    .addOption(nothingToBuildOption())
    .addOption(yesOption())
    .addOption(jsonOption())
    .addHelpText(
      'after',
      examples('dlg approve 3', 'dlg approve 3 --note "Keep the old flag working"'),
    )
    .action((problemId: number, options: Options) =>
      context.connected((session) => approve(session, problemId, options)),
    );
}

export function nothingToBuildOption(): Option {
  return new Option('--nothing-to-build', 'the decision needs no implementation');
}

async function approve(session: Session, problemId: number, options: Options): Promise<void> {
  requirePerson(session, options);
  const { note, nothingToBuild } = options;
  const preview = await session.api.decisions.previewApproval.query({ problemId, note });

  const question = `Approve this brief for #${problemId}?`;
  const api = await askPerson(session, options, question, preview.brief, cautionsOn(preview));

  const digest = options.digest ?? preview.digest;
  const approval = await api.decisions.approve.mutate({ problemId, note, digest, nothingToBuild });
  if (options.json) printJson({ problemId, ...approval });
  else print(`#${problemId} approved, digest ${approval.digest}`);
}

function cautionsOn(preview: Preview): string[] {
  const onPoint = (key: string | null): string => (key ? ` on [${key}]` : '');

  return [
    ...preview.openDisagreements.map(({ id, reviewer, key, argument }) =>
      hanging(`Disagreement ${id}, of ${reviewer} on [${key}], is still open.\n${argument}`),
    ),
    ...preview.unansweredWords.map(({ kind, reviewer, key, text }) =>
      hanging(`${UNANSWERED[kind]} ${reviewer}${onPoint(key)}:\n${text}`),
    ),
    ...preview.withoutSight.map(
      ({ reviewer, cause }) => `${reviewer} replied without sight of the code: ${cause}`,
    ),
    ...preview.unsettledPoints.map(({ key, topic }) => `[${key}] ${topic} is not settled.`),
    ...preview.unansweredQuestions.map(({ question }) => `Not answered: ${question}`),
    ...preview.quotes
      .filter(({ check }) => check.result === 'notFound')
      .map(({ source }) => `The quote from ${source} was not found there.`),
  ];
}
