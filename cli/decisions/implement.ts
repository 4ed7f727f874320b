import type { Outputs } from '@/client/api';
import { shownCommand } from '@/server/config/shown-command';
import { LedgerError } from '@/server/errors';
import { jsonOption, modelOption, parseId, yesOption } from '../arguments';
import type { JsonOption, YesOption } from '../arguments';
import type { CliContext } from '../context';
import { DlgCommand } from '../dlg-command';
import { followJob } from '../jobs/follow';
import { oneLine, print, printJson, printNotice, printWarning } from '../output';
import { askPerson, requirePerson } from '../person';
import { atTerminal } from '../questions';
import type { Session } from '../session';

type Preview = Outputs['sending']['preview'];
type Sending = Outputs['sending']['list'][number];

interface Options extends YesOption, JsonOption {
  agent?: string;
  model?: string;
  digest?: string;
  acceptNoRevert?: boolean;
}

export function implementCommand(context: CliContext): DlgCommand {
  return new DlgCommand('implement', context)
    .description('send approved briefs to an agent that may edit the project')
    .argument('<id...>', "the problems' numbers", (typed, ids: number[] = []) => [
      ...ids,
      parseId(typed),
    ])
    .option('--agent <name>', 'who implements (default: the primary)')
    .addOption(modelOption())
    .option('--digest <digest>', 'refuse unless what is sent has this digest')
    .option('--accept-no-revert', 'go ahead even if no checkpoint can be taken')
    .addOption(yesOption())
    .addOption(jsonOption())
    .examples('dlg implement 3', 'dlg implement 3 4 --model opus')
    .connected(implement);
}

async function implement(
  session: Session,
  problemIds: [number, ...number[]],
  options: Options,
): Promise<void> {
  requirePerson(session, options);
  const { agent, model, acceptNoRevert } = options;
  const preview = await session.api.sending.preview.query({ problemIds });

  const implementer = agent ?? preview.implementers[0]?.name ?? 'the primary';
  const question = `Send this to ${implementer}, which may then edit ${preview.workdir}?`;
  const api = await askPerson(session, options, question, preview.text, cautionsOn(preview));

  const digest = options.digest ?? digestToSend(session, preview, options);
  const { jobId } = await api.sending.send.mutate({
    problemIds,
    digest,
    agent,
    model,
    acceptNoRevert,
  });

  try {
    await followJob(session, jobId, api);
  } finally {
    // A run that failed or was cancelled may have changed files too.
    const sendings = await session.api.sending.list.query({ problemId: problemIds[0] });
    const sending = sendings.find(({ job }) => job?.id === jobId);
    if (sending) report(session, problemIds[0], sending, options);
  }
}

/** An approval from another ledger counts only once its brief has been seen here. */
function digestToSend(
  { project }: Session,
  { problems, digest }: Preview,
  { yes }: Options,
): string {
  const unseen = problems.find(({ approvedElsewhere }) => approvedElsewhere);
  if (!unseen || (atTerminal() && !yes)) return digest;

  // Briefs that go together have another digest than any one of them.
  const alone = problems.length > 1 ? 'send it alone and ' : '';
  throw new LedgerError(
    'refused',
    `The approval of problem #${unseen.id} came from another ledger.`,
    `Run this at a terminal without --yes, or ${alone}give --digest after reading: ${shownCommand(project, 'brief', String(unseen.id))}`,
  );
}

function cautionsOn({ problems, protection }: Preview): string[] {
  const perProblem = problems.flatMap(({ id, changesSinceApproval, movedQuotes, ...past }) =>
    [
      ...(past.triedBefore ? ['It has been sent before'] : []),
      ...(past.approvedElsewhere ? ['It was approved in another ledger'] : []),
      ...(past.checkpointFailed
        ? ['No checkpoint could be taken last time; see --accept-no-revert']
        : []),
      ...(changesSinceApproval?.toBasis ?? []),
      ...(changesSinceApproval?.newer ?? []),
      ...movedQuotes.map(({ source, check }) => `The quote from ${source}: ${check.detail}`),
    ].map((caution) => `#${id}: ${caution}.`),
  );
  if (!protection.canCheckpoint) return [...perProblem, `${protection.reason} ${protection.fix}`];

  const unsaved = [protection.ignored, protection.oversized, protection.unreadable];
  const paths = unsaved.flatMap(({ examples }) => examples).slice(0, 5);
  if (paths.length === 0) return perProblem;
  return [
    ...perProblem,
    `A revert cannot restore ignored, oversized or unreadable paths, such as ${paths.join(', ')}`,
  ];
}

function report(
  { project }: Session,
  problemId: number,
  sending: Sending,
  { json }: Options,
): void {
  if (json) printJson(sending);
  else print(describe(sending));

  for (const { message } of sending.warnings) printWarning(message);
  if (sending.can === 'revert') {
    printNotice(`To take the changes back: ${shownCommand(project, 'revert', String(problemId))}`);
  }
  if (sending.fellShort) process.exitCode = 1;
}

function describe({ id, outcome, report, changes, checks }: Sending): string {
  const files = (changes?.files ?? []).map(({ change, path }) => `  ${change} ${oneLine(path)}`);
  const results = checks.map(({ name, passed }) => `  ${passed ? 'passed' : 'FAILED'} ${name}`);
  const summary = [`implementation ${id}: ${outcome ?? 'unfinished'}`, ...files, ...results];

  return [report.trim(), summary.join('\n')].filter(Boolean).join('\n\n');
}
