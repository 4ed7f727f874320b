import { THE_TIMER } from '@/server/debate/passed-questions';
import { streamOf, type Origin } from '@/server/store/event';
import { hasArrived } from '@/server/store/log';
import type { Rows } from '@/server/store/rows';
import { cycleStateOf } from './projection';

/** What can end a wait for replies. */
export const WAKING_EVENTS = [
  'reply.added',
  'reply.corrected',
  'reply.moved',
  'passage.placed',
  'reviewer.skipped',
  'reviewers.chosen',
];

const CLOSING_A_QUESTION = ['question.lapsed', 'question.answered'];

/**
 * On whose authority due rounds go on: that of whoever ended their wait. Null if they need a click:
 * when they or the end of their wait came from another copy of the ledger, when nobody meant to end
 * it, as with a change of settings, or when other work has come between.
 */
export async function askerOf(
  rows: Rows,
  problem: { uid: string; roundsDueSince: string | null },
): Promise<Origin | null> {
  const waking = await rows.event.findFirst({ where: { id: problem.roundsDueSince ?? '' } });
  if (!waking || waking.arrived) return null;
  if (await hasArrived(rows, (await cycleStateOf(rows, problem)).context.eventId)) return null;

  const ownJob = streamOf('job', waking.correlation ?? '');
  if (await otherWorkIntervenes(rows, problem, waking.seq, ownJob)) return null;
  if (CLOSING_A_QUESTION.includes(waking.type)) return THE_TIMER;

  const followedSettings = waking.type === 'reviewers.chosen' && waking.authority === 'dlg';
  if (followedSettings || !WAKING_EVENTS.includes(waking.type)) return null;

  // A runner's reply is there because someone asked for its job.
  const where = { stream: ownJob, type: 'job.queued' };
  const { key, authority } = (await rows.event.findFirst({ where })) ?? waking;
  return key === null && authority !== 'person'
    ? { actor: 'dlg', authority: 'dlg', channel: 'job' }
    : { actor: 'user', authority: 'person', channel: 'job', key: key ?? undefined };
}

/** A job is on the problem, or one was started or stopped since. A crash of `ownJob` does not count. */
async function otherWorkIntervenes(
  rows: Rows,
  problem: { uid: string },
  since: number,
  ownJob: string,
): Promise<boolean> {
  const links = await rows.jobProblem.findMany({ where: { problemUid: problem.uid } });
  const jobs = links.map(({ jobUid }) => jobUid);
  if ((await rows.lease.count({ where: { jobUid: { in: jobs } } })) > 0) return true;

  const later = await rows.event.findMany({
    where: {
      stream: { in: jobs.map((job) => streamOf('job', job)) },
      type: { in: ['job.queued', 'job.stopped', 'job.interrupted'] },
      seq: { gt: since },
    },
  });
  return later.some(({ stream, type }) => stream !== ownJob || type !== 'job.interrupted');
}
