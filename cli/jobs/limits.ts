import { setTimeout as sleep } from 'node:timers/promises';
import type { Api, Outputs } from '@/client/api';
import { shownCommand } from '@/server/config/shown-command';
import { printNotice } from '../output';
import { choose } from '../questions';
import type { Session } from '../session';
import { clearProgress, showLine } from './progress';

export type Limit = Outputs['limits']['list'][number];

/** `agent` is a stand-in. */
export type Way = { when: 'now'; agent?: string } | { when: 'later' };

const LOOK_EVERY_MS = 1000;

const localTime = new Intl.DateTimeFormat('en', {
  weekday: 'short',
  month: 'short',
  day: 'numeric',
  hour: 'numeric',
  minute: '2-digit',
  timeZoneName: 'short',
});

export function endOf({ endsAt }: Limit): string {
  return endsAt ? localTime.format(new Date(endsAt)) : '';
}

/** The runs that met a limit, and whose work is still wanted. */
export async function limitsToSettle(
  { api }: Session,
  isConcerned: (limit: Limit) => boolean,
): Promise<Limit[]> {
  return (await api.limits.list.query()).filter((limit) => limit.canGoOn && isConcerned(limit));
}

/** Null if the person leaves it. */
export function askForWay(limit: Limit): Promise<Way | null> {
  const { agent, reason, endsAt, standIns, isPlanned, refusal } = limit;
  const isAhead = endsAt !== null && Date.parse(endsAt) > Date.now();
  printNotice(refusal ? `It does not go on by itself. ${refusal.cause}` : reason);

  return choose<Way | null>(`${agent} has met a usage limit. How should it go on?`, [
    ...(isAhead
      ? [{ label: `Wait, and go on at ${endOf(limit)}`, value: { when: 'later' as const } }]
      : []),
    ...standIns.map((name) => ({
      label: `Go on now with ${name}`,
      value: { when: 'now' as const, agent: name },
    })),
    { label: `Try ${agent} again now`, value: { when: 'now' } },
    { label: isPlanned ? 'Leave it to the server' : 'Leave it for now', value: null },
  ]);
}

/** Resolves to the job in which the work goes on, once that has been queued. */
export async function goOn(session: Session, person: Api, limit: Limit, way: Way): Promise<string> {
  const { runId } = limit;
  if (way.when === 'now')
    return (await person.limits.goOnNow.mutate({ runId, agent: way.agent })).jobId;

  await person.limits.goOnLater.mutate({ runId });
  const callOff = shownCommand(session.project, 'retry', String(limit.problem.id), '--cancel');
  printNotice(
    `It goes on at ${endOf(limit)}. If you leave with Ctrl-C, the server does that, provided that one runs.\nTo call it off: ${callOff}`,
  );

  await untilTime(session, limit);
  for (; ; await sleep(LOOK_EVERY_MS)) {
    const { jobId } = await person.limits.goOnIfDue.mutate({ runId });
    if (jobId) return jobId;
  }
}

/** Or until the person has chosen otherwise elsewhere. */
async function untilTime({ api }: Session, limit: Limit): Promise<void> {
  const since = Date.now();
  let seen: Limit | undefined = limit;

  while (seen && Date.now() < Date.parse(seen.endsAt ?? '')) {
    showLine(since, `Waiting for the limit of ${limit.agent} to end, at ${endOf(limit)}`);
    await sleep(LOOK_EVERY_MS);

    // A server that is being restarted is no reason to stop waiting.
    const limits = await api.limits.list.query().catch(() => null);
    if (limits) seen = limits.find(({ runId, isPlanned }) => runId === limit.runId && isPlanned);
  }
  clearProgress();
}
