import { Option } from 'commander';
import { jsonOption, problemArgument, yesOption } from '../arguments';
import type { JsonOption, YesOption } from '../arguments';
import type { CliContext } from '../context';
import { DlgCommand } from '../dlg-command';
import { print, printJson } from '../output';
import { askPerson, requirePerson } from '../person';
import type { Session } from '../session';
import { cautionsOn } from './cautions';

interface Options extends YesOption, JsonOption {
  note?: string;
  digest?: string;
  nothingToBuild?: boolean;
}

export function approveCommand(context: CliContext): DlgCommand {
  return new DlgCommand('approve', context)
    .description('read the brief for the selected alternative, and freeze it')
    .addArgument(problemArgument())
    .option('--note <text>', 'words for the implementer, which become part of the brief')
    .option('--digest <digest>', 'refuse unless the brief is the one with this digest')
    .addOption(nothingToBuildOption())
    .addOption(yesOption())
    .addOption(jsonOption())
    .examples('dlg approve 3', 'dlg approve 3 --note "Keep the old flag working"')
    .connected(approve);
}

export function nothingToBuildOption(): Option {
  return new Option('--nothing-to-build', 'the decision needs no implementation');
}

async function approve(session: Session, problemId: number, options: Options): Promise<void> {
  requirePerson(session, options);
  const { note, nothingToBuild } = options;
  const preview = await session.api.decisions.previewApproval.query({ problemId, note });

  const question = `Approve this brief for #${problemId}?`;
  const notFound = preview.quotes
    .filter(({ check }) => check.result === 'notFound')
    .map(({ source }) => `The quote from ${source} was not found there.`);
  const api = await askPerson(session, options, question, preview.brief, [
    ...cautionsOn(preview),
    ...notFound,
  ]);

  const digest = options.digest ?? preview.digest;
  const approval = await api.decisions.approve.mutate({ problemId, note, digest, nothingToBuild });
  if (options.json) printJson({ problemId, ...approval });
  else print(`#${problemId} approved, digest ${approval.digest}`);
}
