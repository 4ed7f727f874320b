import { Option } from 'commander';
import type { Inputs, Outputs } from '@/client/api';
import { shownCommand } from '@/server/config/shown-command';
import { jsonOption, problemArgument, yesOption } from '../arguments';
import type { JsonOption, YesOption } from '../arguments';
import type { CliContext } from '../context';
import { DlgCommand } from '../dlg-command';
import { print, printJson } from '../output';
import { askPerson, requirePerson } from '../person';
import type { Session } from '../session';
import { cautionsOnApproving } from './cautions';
import {
  askToSupersede,
  cautionsOnOpposed,
  namedToSupersede,
  supersedeOption,
  type SupersedeOption,
} from './supersede';

interface Options extends YesOption, JsonOption, SupersedeOption {
  note?: string;
  digest?: string;
  addenda?: boolean;
  nothingToBuild?: boolean;
  build?: boolean;
  /** What is selected first, in the same step. */
  choice?: Inputs['decisions']['approve']['choice'];
}

export function approveCommand(context: CliContext): DlgCommand {
  return new DlgCommand('approve', context)
    .description('read the brief for the selected alternative, and freeze it')
    .addArgument(problemArgument())
    .option('--note <text>', 'words for the implementer, which become part of the brief')
    .option('--digest <digest>', 'refuse unless the brief is the one with this digest')
    .option('--addenda', "keep the earlier approval's addenda, even for another decision")
    .option('--no-addenda', 'drop them')
    .addOption(nothingToBuildOption())
    .addOption(
      new Option('--build', 'drop an earlier "nothing to build"').conflicts('nothingToBuild'),
    )
    .addOption(supersedeOption())
    .option('--no-supersede', 'supersede none, even if the earlier approval did')
    .addOption(yesOption())
    .addOption(jsonOption())
    .examples('dlg approve 3', 'dlg approve 3 --note "Keep the old flag working"')
    .connected(async (session, problemId: number, options: Options) => {
      await approve(session, problemId, options);
    });
}

export function nothingToBuildOption(): Option {
  return new Option('--nothing-to-build', 'the decision needs no implementation');
}

export async function approve(
  session: Session,
  problemId: number,
  options: Options,
): Promise<Pick<Outputs['decisions']['previewApproval'], 'digest' | 'builtElsewhere'>> {
  const person = requirePerson(session, options);
  const { note, addenda, nothingToBuild: waived, build, choice } = options;
  const given = { note, addenda, nothingToBuild: build ? false : waived };
  const preview = await (choice ? person : session.api).decisions.previewApproval.query({
    problemId,
    choice,
    ...given,
    supersede: namedToSupersede(options),
  });

  const finalise = shownCommand(session.project, 'finalise', String(problemId), '--as-me');
  const rewrite = `Edit the text in the workspace, or have the primary rewrite it: ${finalise}`;
  const api = await askPerson(
    session,
    options,
    `Approve this brief for #${problemId}?`,
    preview.brief,
    [
      ...cautionsOnApproving(preview, rewrite),
      ...carriedOver(given, preview.terms),
      ...cautionsOnOpposed(preview.opposed, options),
    ],
  );

  const digest = options.digest ?? preview.digest;
  const seen = { earlierApproval: preview.earlierApproval?.eventId ?? null };
  const approval = await api.decisions.approve.mutate({
    problemId,
    choice,
    ...preview.terms,
    supersede: await askToSupersede(preview.opposed, options),
    digest,
    seen,
  });
  if (options.json) printJson({ problemId, ...approval });
  else print(`#${problemId} approved, digest ${approval.digest}`);
  return { digest: approval.digest, builtElsewhere: preview.builtElsewhere };
}

type Terms = Outputs['decisions']['previewApproval']['terms'];

const CARRIED: Record<keyof Terms, string> = {
  note: 'Your note is carried over from the earlier approval. To drop it, add --note "".',
  addenda:
    'The addenda are carried over from the earlier approval. To drop them, add --no-addenda.',
  nothingToBuild:
    '"Nothing to build" is carried over from the earlier approval. To drop it, add --build.',
};

function carriedOver(given: Partial<Terms>, terms: Terms): string[] {
  return (Object.keys(CARRIED) as (keyof Terms)[])
    .filter((name) => given[name] === undefined && terms[name])
    .map((name) => CARRIED[name]);
}
