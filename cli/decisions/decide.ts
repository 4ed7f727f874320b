import type { Inputs } from '@/client/api';
import { idIn, jsonOption, parseId, yesOption } from '../arguments';
import type { JsonOption, YesOption } from '../arguments';
import type { CliContext } from '../context';
import { DlgCommand } from '../dlg-command';
import { print, printJson } from '../output';
import { askPerson, requirePerson } from '../person';
import type { Session } from '../session';
import { nothingToBuildOption } from './approve';
import { cautionOnSuperseding, cautionsOnDeciding } from './cautions';
import {
  askToSupersede,
  cautionsOnOpposed,
  namedToSupersede,
  supersedeOption,
  type SupersedeOption,
} from './supersede';

interface Options extends YesOption, JsonOption, SupersedeOption {
  why: string;
  description?: string;
  context?: string;
  parent?: number;
  nothingToBuild?: boolean;
}

export function decideCommand(context: CliContext): DlgCommand {
  const command = new DlgCommand('decide', context);

  return command
    .description('record a decision that you have already made: select and approve in one step')
    .argument('<problem>', "a problem's number, or the title of a new one")
    .argument('<decision>', 'what you decided, in a line')
    .requiredOption('--why <text>', 'your reason')
    .option('--description <text>', 'the details of the decision')
    .option('--context <text>', 'for a new problem: its background')
    .option('--parent <id>', 'for a new problem: the one that it is part of', parseId)
    .addOption(nothingToBuildOption())
    .addOption(supersedeOption())
    .addOption(yesOption())
    .addOption(jsonOption())
    .examples('dlg decide "Which queue?" "Use Postgres" --why "We already run it"')
    .action((typed: string, title: string, options: Options) => {
      const problemId = idIn(typed);
      if (problemId && (options.context ?? options.parent)) {
        command.error('error: --context and --parent are for a new problem');
      }

      const problem = problemId
        ? { problemId }
        : { title: typed, context: options.context, parentId: options.parent };
      const decision = { title, description: options.description };
      return context.connected((session) =>
        decide(session, { problem, decision, rationale: options.why }, options),
      );
    });
}

async function decide(
  session: Session,
  decision: Inputs['decisions']['previewDecideNow'],
  options: Options,
): Promise<void> {
  // Only the person may rehearse a decision. Nothing of a rehearsal is kept.
  const rehearsal = requirePerson(session, options);
  const { brief, digest } = await rehearsal.decisions.previewDecideNow.query(decision);

  const { problem } = decision;
  const before = 'problemId' in problem && (await session.api.decisions.looseEnds.query(problem));
  const opposed = before ? before.opposed : [];
  const named = await Promise.all(
    (namedToSupersede(options) ?? []).map((id) => session.api.records.get.query({ id })),
  );
  const cautions = [
    ...(before ? cautionsOnDeciding(before, options.nothingToBuild) : []),
    ...cautionsOnOpposed(opposed, options),
    ...named.map(cautionOnSuperseding),
  ];
  const { selectionId = null, approvalId = null } = (before && before.replaces) || {};

  const api = await askPerson(session, options, 'Approve this brief?', brief, cautions);
  const { nothingToBuild } = options;
  const decided = await api.decisions.decideNow.mutate({
    ...decision,
    digest,
    nothingToBuild,
    supersede: await askToSupersede(opposed, options),
    seen: { selectionId, approvalId },
  });

  if (options.json) printJson(decided);
  else print(`#${decided.problemId} approved, digest ${decided.digest}`);
}
