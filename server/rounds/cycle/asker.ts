import { THE_TIMER } from '@/server/debate/passed-questions';
import { streamOfProblem } from '@/server/problems/find';
import { streamOf, type Origin } from '@/server/store/event';
import { hasArrived } from '@/server/store/log';
import type { Rows } from '@/server/store/rows';
import { cycleStateOf } from './projection';

/** What can end a wait for replies. Questions lapse in any command, and only a server goes on from there. */
export const WAKING_EVENTS = [
  'reply.added',
  'reply.corrected',
  'reply.moved',
  'passage.placed',
  'reviewer.skipped',
  'reviewers.chosen',
];

/**
 * On whose authority due rounds go on: that of whoever ended their wait. Null while a job is on the
 * problem, and if the rounds or the end of their wait came from another copy of the ledger.
 */
export async function askerOf(rows: Rows, problem: { uid: string }): Promise<Origin | null> {
  const leased = (await rows.lease.findMany()).map(({ jobUid }) => jobUid);
  const busy = await rows.jobProblem.count({
    where: { problemUid: problem.uid, jobUid: { in: leased } },
  });
  const { value, context } = await cycleStateOf(rows, problem);
  if (busy > 0 || (await hasArrived(rows, context.eventId))) return null;

  const forAnswers = value === 'awaitingAnswers';
  const types = forAnswers ? ['question.lapsed', 'question.answered'] : WAKING_EVENTS;
  const waking = await rows.event.findFirst({
    where: { stream: streamOfProblem(problem), type: { in: types } },
    orderBy: { seq: 'desc' },
  });
  if (!waking || waking.arrived) return null;
  if (forAnswers) return THE_TIMER;

  // A runner's reply is there because someone asked for its job.
  const where = { stream: streamOf('job', waking.correlation ?? ''), type: 'job.queued' };
  const { key, authority } = (await rows.event.findFirst({ where })) ?? waking;
  return key === null && authority !== 'person'
    ? { actor: 'dlg', authority: 'dlg', channel: 'job' }
    : { actor: 'user', authority: 'person', channel: 'job', key: key ?? undefined };
}
