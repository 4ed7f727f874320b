import { initialState, type Chart, type ChartState } from '@/machines/chart';
import type { CycleStatus } from '@/machines/cycle/chart';
import { INSPECTED, type ChartStates } from '@/machines/inspect/charts';
import { CHART_NAMES, type ChartName } from '@/machines/inspect/wording';
import type { ProblemStatus } from '@/machines/problem/chart';
import type { RoundStatus } from '@/machines/round/chart';
import { requireProblem, streamOfProblem } from '@/server/problems/find';
import type { Db } from '@/server/store/db';
import type { LoggedEvent } from '@/server/store/event';
import { replay } from '@/server/store/snapshots';
import { describeEvent } from './describe-event';
import { wentWrong } from './went-wrong';

export interface Moment {
  event: LoggedEvent;
  /** After the event. */
  states: ChartStates;
}

export interface TimelineStep extends Pick<LoggedEvent, 'at' | 'actor' | 'authority' | 'channel'> {
  eventId: string;
  summary: string;
  failed: boolean;
  problem: ProblemStatus;
  round: RoundStatus;
  cycle: CycleStatus;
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
    failed: wentWrong(type, data),
    at,
    actor,
    authority,
    channel,
    problem: states.problem.value,
    round: states.round.value,
    cycle: states.cycle.value,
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

  const moments = await replayAll(db, stream);
  lastReplayed = { heads, moments };
  return moments;
}

async function replayAll(db: Db, stream: string): Promise<Moment[]> {
  const changes = [];
  for (const name of CHART_NAMES) {
    const history = await replay(db, INSPECTED[name].chart, stream);
    changes.push(...history.map(({ event, state }) => ({ event, change: { [name]: state } })));
  }
  changes.sort((a, b) => inFoldOrder(a.event, b.event));

  // An event that several charts read comes once for each, and its last entry replaces the others.
  const moments = new Map<string, Moment>();
  let states = await eachChart(initialState);

  for (const { event, change } of changes) {
    states = { ...states, ...change };
    moments.set(event.id, { event, states });
  }
  return [...moments.values()];
}

export async function eachChart(
  stateOf: (chart: Chart) => ChartState | Promise<ChartState>,
): Promise<ChartStates> {
  const states: Record<string, ChartState> = {};
  for (const name of CHART_NAMES) states[name] = await stateOf(INSPECTED[name].chart);
  return states as Record<ChartName, ChartState> as ChartStates;
}

function inFoldOrder(a: LoggedEvent, b: LoggedEvent): number {
  return a.depth - b.depth || a.id.localeCompare(b.id, 'en');
}
