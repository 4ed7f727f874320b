import type { Outputs } from '@/client/api';
import { shownCommand } from '@/server/config/shown-command';
import { LedgerError } from '@/server/errors';
import { formatBytes, plural } from '@/server/wording';
import { parseId } from '../arguments';
import type { CliContext } from '../context';
import { DlgCommand } from '../dlg-command';
import { printNotice } from '../output';
import { askPerson, requirePerson } from '../person';
import { asksAtTerminal } from '../questions';
import type { Session } from '../session';
import { assigning, wantsReview, type AssignmentOptions } from './assignment';
import { followWork } from './follow';

type Preview = Outputs['sending']['preview'];

interface Options extends AssignmentOptions {
  acceptNoRevert?: boolean;
  /** The digest of a brief that the person has just been shown. */
  justRead?: string;
}

export function implementCommand(context: CliContext): DlgCommand {
  return assigning(new DlgCommand('implement', context), 'the primary')
    .description('have an agent build approved briefs in a private copy, and apply its work')
    .argument('<id...>', "the problems' numbers", (typed, ids: number[] = []) => [
      ...ids,
      parseId(typed),
    ])
    .option('--accept-no-revert', 'work in place if no copy or checkpoint can be made')
    .examples('dlg implement 3', 'dlg implement 3 4 --model opus --review')
    .connected(implement);
}

export async function implement(
  session: Session,
  problemIds: [number, ...number[]],
  options: Options,
): Promise<void> {
  requirePerson(session, options);
  const { agent, model, acceptNoRevert } = options;
  const preview = await session.api.sending.preview.query({ problemIds });

  const implementer = agent ?? preview.implementers[0]?.name ?? 'the primary';
  const question = preview.copy
    ? `Have ${implementer} build this in a private copy, and apply it to ${preview.workdir}?`
    : `Send this to ${implementer}, which may then edit ${preview.workdir}?`;
  const shown = preview.digest === options.justRead ? undefined : preview.text;
  const starter = await askPerson(session, options, question, shown, cautionsOn(preview));
  const digest = options.digest ?? digestToSend(session, preview, options);
  const review = await wantsReview(options, preview.reviewers);

  const { jobId } = await starter.sending.send.mutate({
    problemIds,
    digest,
    agent,
    model,
    acceptNoRevert,
    review,
  });
  announceFirstCopy(preview);
  await followWork(session, { problemId: problemIds[0], jobId, starter }, options);
}

/** An approval from another ledger counts only once its brief has been seen here. */
function digestToSend(
  { project }: Session,
  { problems, digest }: Preview,
  options: Options,
): string {
  const unseen = problems.find(({ approvedElsewhere }) => approvedElsewhere);
  if (!unseen || asksAtTerminal(options)) return digest;

  // Briefs that go together have another digest than any one of them.
  const alone = problems.length > 1 ? 'send it alone and ' : '';
  throw new LedgerError(
    'refused',
    `The approval of problem #${unseen.id} came from another ledger.`,
    `Run this at a terminal without --yes, or ${alone}give --digest after reading: ${shownCommand(project, 'brief', String(unseen.id))}`,
  );
}

function announceFirstCopy({ copy, commands }: Preview): void {
  if (!copy?.size) return;
  const { files, bytes } = copy.size;
  printNotice(
    `Making a private copy of ${plural(files, 'file')}, ${formatBytes(bytes)}. Later runs copy only what changed.`,
  );
  printNotice(`To leave paths out of it: ${commands.exclude}`);
}

function cautionsOn(preview: Preview): string[] {
  const perProblem = preview.problems.flatMap(
    ({ id, changesSinceApproval, movedQuotes, ...past }) =>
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
  return [...perProblem, ...cautionsOnPlace(preview)];
}

function cautionsOnPlace({ copy, protection }: Preview): string[] {
  if (protection && !protection.canCheckpoint) return [`${protection.reason} ${protection.fix}`];
  if (copy || !protection) return [];

  const unsaved = [protection.ignored, protection.oversized, protection.unreadable];
  const paths = unsaved.flatMap(({ examples }) => examples).slice(0, 5);
  return [
    'It works in your own files, so your edits meanwhile cannot be told from the agent’s.',
    ...(paths.length > 0
      ? [
          `A revert cannot restore ignored, oversized or unreadable paths, such as ${paths.join(', ')}`,
        ]
      : []),
  ];
}
