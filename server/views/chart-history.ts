import { initialState, type Authority } from '@/machines/chart';
import type { ChartStates } from '@/machines/inspect/charts';
import { problemChart, type ProblemStatus } from '@/machines/problem/chart';
import { roundChart, type RoundStatus } from '@/machines/round/chart';
import { requireProblem, streamOfProblem } from '@/server/problems/find';
import type { Db } from '@/server/store/db';
import type { Channel, LoggedEvent } from '@/server/store/event';
import { replay } from '@/server/store/snapshots';
import { describeEvent } from './describe-event';

export interface Moment {
  event: LoggedEvent;
  /** After the event. */
  states: ChartStates;
}

export interface TimelineStep {
  eventId: string;
  summary: string;
  at: string;
  actor: string;
  authority: Authority;
  channel: Channel;
  problem: ProblemStatus;
  round: RoundStatus;
}

let lastReplayed: { heads: string; moments: Moment[] } | undefined;

/** Every event that one of a problem's charts took, oldest first, and the states that it left. */
export async function chartTimeline(db: Db, problemId: number): Promise<TimelineStep[]> {
  return timelineOf(db, streamOfProblem(await requireProblem(db, problemId)));
}

export async function timelineOf(db: Db, stream: string): Promise<TimelineStep[]> {
  const history = await chartHistory(db, stream);

  return history.map(({ event: { id, type, data, at, actor, authority, channel }, states }) => ({
    eventId: id,
    summary: describeEvent(type, data),
    at,
    actor,
    authority,
    channel,
    problem: states.problem.value,
    round: states.round.value,
  }));
}

/**
 * Stepping along a timeline asks for the same history again and again, so the last one is kept.
 * An event's id covers all that came before it, so the same heads always mean the same history.
 */
export async function chartHistory(db: Db, stream: string): Promise<Moment[]> {
  const rows = await db.head.findMany({ where: { stream }, orderBy: { eventId: 'asc' } });
  const heads = rows.map(({ eventId }) => eventId).join();
  if (lastReplayed?.heads === heads) return lastReplayed.moments;

  const moments = await replayBoth(db, stream);
  lastReplayed = { heads, moments };
  return moments;
}

async function replayBoth(db: Db, stream: string): Promise<Moment[]> {
  const changes = [
    ...(await replay(db, problemChart, stream)).map(({ event, state }) => ({
      event,
      change: { problem: state },
    })),
    ...(await replay(db, roundChart, stream)).map(({ event, state }) => ({
      event,
      change: { round: state },
    })),
  ].sort((a, b) => inFoldOrder(a.event, b.event));

  // An event that both charts read comes twice, and its second entry replaces its first.
  const moments = new Map<string, Moment>();
  let states: ChartStates = {
    problem: initialState(problemChart),
    round: initialState(roundChart),
  };

  for (const { event, change } of changes) {
    states = { ...states, ...change };
    moments.set(event.id, { event, states });
  }
  return [...moments.values()];
}

function inFoldOrder(a: LoggedEvent, b: LoggedEvent): number {
  return a.depth - b.depth || a.id.localeCompare(b.id, 'en');
}
