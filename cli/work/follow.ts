import type { Api } from '@/client/api';
import { isWorkStep } from '@/machines/work-steps';
import { shownCommand } from '@/server/config/shown-command';
import type { JsonOption, YesOption } from '../arguments';
import { followAgents } from '../jobs/follow-agents';
import { print, printJson, printNotice, printWarning } from '../output';
import { describeNextStep } from '../problems/next-step';
import type { Session } from '../session';
import type { Sending } from './choose';
import { describeSending } from './describe';

/** Stays with an implementation, and says what became of it, also when it fails or is cancelled. */
export async function followWork(
  session: Session,
  { problemId, jobId, starter }: { problemId: number; jobId: string; starter: Api },
  { json, yes }: JsonOption & YesOption,
): Promise<void> {
  const restoreHeap = (await import('../small-heap')).keepHeapSmall();
  const jobIds = [jobId];
  try {
    await followAgents(session, jobId, starter, { json, yes, onNext: (id) => jobIds.push(id) });
  } finally {
    restoreHeap();
    const sendings = await session.api.sending.list.query({ problemId });
    const sending = jobIds.flatMap((id) => sendings.find(({ job }) => job?.id === id) ?? []).at(-1);
    if (sending) {
      if (json) printJson(sending);
      else
        print(
          [sending.report.trim(), describeSending(sending).join('\n')].filter(Boolean).join('\n\n'),
        );

      await printWaysOn(session, problemId, sending);
      if (sending.fellShort) process.exitCode = 1;
    }
  }
}

export async function printWaysOn(
  { api, project }: Session,
  problemId: number,
  sending: Sending,
): Promise<void> {
  const { warnings, can, hasKeptFiles, installers, applied, reverted } = sending;
  const command = (verb: string, ...rest: string[]): string =>
    shownCommand(project, verb, String(problemId), ...rest);
  const { next_step: step } = await api.compat.status.query({ problemId });

  for (const { message } of warnings) printWarning(message);
  const ways = [
    can === 'apply' && `To apply what it left: ${command('apply')}`,
    can === 'apply' && `To discard it: ${command('discard')}`,
    Boolean(applied?.conflicts.length) &&
      `To get what conflicted, on a local branch: ${command('apply', '--branch')}`,
    hasKeptFiles &&
      `To copy its ignored and oversized files over: ${command('apply', '--ignored')}`,
    applied &&
      !reverted &&
      installers.length > 0 &&
      `To install the packages yourself: ${installers.join('; ')}`,
    can === 'revert' && `To take the changes back: ${command('revert')}`,
    (isWorkStep(step) || step === 'place') && describeNextStep(project, problemId, step),
  ];
  for (const way of ways) if (way) printNotice(way);
}
