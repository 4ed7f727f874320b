import { INSPECTED, type ChartStates } from '@/machines/inspect/charts';
import { exitsOf, type Exit } from '@/machines/inspect/exits';
import { graphOf } from '@/machines/inspect/graph';
import { toMermaid } from '@/machines/inspect/mermaid';
import type { ChartName } from '@/machines/inspect/wording';
import { LedgerError } from '@/server/errors';
import { requireProblem, streamOfProblem } from '@/server/problems/find';
import type { Db } from '@/server/store/db';
import { loadState } from '@/server/store/snapshots';
import { chartHistory, eachChart } from './chart-history';

interface ChartAt {
  problemId: number;
  chart: ChartName;
  /** As it was after this event. Left out, as it is now. */
  eventId?: string;
}

export interface Inspection {
  state: string;
  exits: Exit[];
}

export async function inspectChart(db: Db, at: ChartAt): Promise<Inspection> {
  const states = await statesAt(db, at);
  return { state: states[at.chart].value, exits: exitsOf(at.chart, states) };
}

/** The snapshot that is stored or, for an earlier event, the one that was stored then. */
export async function chartSnapshot(
  db: Db,
  at: ChartAt,
): Promise<{ version: number; json: string }> {
  const states = await statesAt(db, at);
  const { version } = INSPECTED[at.chart].chart;
  return { version, json: JSON.stringify(states[at.chart], null, 2) };
}

export async function chartAsMermaid(db: Db, at: ChartAt): Promise<string> {
  const states = await statesAt(db, at);
  return toMermaid(graphOf(at.chart), states[at.chart].value);
}

async function statesAt(db: Db, { problemId, eventId }: ChartAt): Promise<ChartStates> {
  const stream = streamOfProblem(await requireProblem(db, problemId));

  if (eventId === undefined) return eachChart((chart) => loadState(db, chart, stream));

  const moment = (await chartHistory(db, stream)).find(({ event }) => event.id === eventId);
  if (moment) return moment.states;

  throw new LedgerError(
    'not_found',
    `The charts of problem #${problemId} took no such event.`,
    'Use the id of an event from its timeline.',
  );
}
