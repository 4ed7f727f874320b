import type { Outputs } from '@/client/api';
import { shownCommand } from '@/server/config/shown-command';
import { jsonOption, lastProblemArgument, type JsonOption } from '../arguments';
import type { CliContext } from '../context';
import { DlgCommand } from '../dlg-command';
import type { Limit } from '../jobs/limits';
import { oneLine, print, printHeading, printJson } from '../output';
import type { Session } from '../session';
import { describeCost } from './cost';
import { describeState } from './describe';
import { describeNextStep } from './next-step';

type Status = Outputs['compat']['status'];

export function statusCommand(context: CliContext): DlgCommand {
  return new DlgCommand('status', context)
    .description('say where a problem stands, and what comes next')
    .addArgument(lastProblemArgument())
    .addOption(jsonOption())
    .examples('dlg status', 'dlg status 3 --json')
    .connected(async (session, problemId: number | undefined, { json }: JsonOption) => {
      if (json) printJson(await session.api.compat.status.query({ problemId }));
      else await printStatus(session, problemId);
    });
}

export async function printStatus({ api, project }: Session, problemId?: number): Promise<void> {
  const status = await api.compat.status.query({ problemId });

  printHeading(`#${status.id} ${status.title}`);
  print(linesOf(project, status).join('\n'));

  const limits = (status.met_limit ? await api.limits.list.query() : []).filter(
    ({ canGoOn, problem }) => canGoOn && problem.id === status.id,
  );
  for (const limit of limits) print(await describeLimit(project, limit));
  if (limits.length > 0 && limits.every(({ isPlanned }) => isPlanned)) return;
  print(describeNextStep(project, status.id, status.next_step));
}

async function describeLimit(project: Session['project'], limit: Limit): Promise<string> {
  // Loaded late, because this command has to start quickly.
  const { endOf } = await import('../jobs/limits');
  const { agent, problem, isPlanned, refusal } = limit;
  const retry = shownCommand(project, 'retry', String(problem.id), agent);

  if (isPlanned) return `${agent} goes on at ${endOf(limit)}. To call it off: ${retry} --cancel`;
  const why = refusal ? ` ${oneLine(refusal.cause)}` : '';
  return `${agent} was stopped by a usage limit.${why} To go on: ${retry}`;
}

function linesOf(project: Session['project'], status: Status): string[] {
  const { id, round, points, settled, disputed, waiting, to_send, to_settle, cost } = status;
  const needsReviews = ['requestReviews', 'awaitReplies'].includes(status.next_step);
  // Once something is selected, nobody has to read a reply or wait for one.
  const isDebated = status.state === 'open';
  const newReplies = status.replies.filter((reply) => isDebated && reply.new);

  return [
    `State: ${describeState(status.state)}`,
    round > 0 && `Round ${round}: ${settled} of ${points} points settled, ${disputed} disputed`,
    to_settle.length > 0 && `For you to settle: ${to_settle.length}`,
    ...to_settle.map((name) => `  ${oneLine(name)}`),
    status.rounds_halted &&
      `Automatic rounds were cut short. \`${shownCommand(project, 'cycle', String(id), '--continue')}\` goes on.`,
    needsReviews && to_send.length > 0 && `To send to: ${to_send.join(', ')}`,
    isDebated && waiting.length > 0 && `Waiting for: ${waiting.join(', ')}`,
    newReplies.length > 0 &&
      `New replies: ${newReplies.map(({ id, author }) => `${author} (review ${id})`).join(', ')}`,
    cost && `Cost: ${describeCost(cost.total)}`,
  ].filter((line) => typeof line === 'string');
}
