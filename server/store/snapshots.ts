import { initialState, step, type Chart, type ChartEvent, type ChartState } from '@/machines/chart';
import { fromJson, type Db } from './db';
import type { LoggedEvent } from './event';
import { FOLD_ORDER, toLoggedEvent } from './log';

/** Where a chart stands for one stream. A snapshot of another version is refolded from events. */
export async function loadState<State extends ChartState>(
  db: Db,
  chart: Chart<State>,
  stream: string,
): Promise<State> {
  const row = await db.snapshot.findUnique({
    where: { stream_chart: { stream, chart: chart.name } },
  });
  if (!row) return initialState(chart);
  if (row.version === chart.version) return fromJson<State>(row.json);

  const rows = await db.event.findMany({ where: { stream, applied: true }, orderBy: FOLD_ORDER });
  return rows.map(toLoggedEvent).reduce((state, event) => {
    const result = reads(chart, event) ? step(chart, state, toChartEvent(event)) : { state };
    return 'state' in result ? result.state : state;
  }, initialState(chart));
}

export async function saveState(
  db: Db,
  chart: Chart,
  stream: string,
  state: ChartState,
): Promise<void> {
  const snapshot = { version: chart.version, json: JSON.stringify(state) };
  await db.snapshot.upsert({
    where: { stream_chart: { stream, chart: chart.name } },
    create: { stream, chart: chart.name, ...snapshot },
    update: snapshot,
    select: { chart: true },
  });
}

export function reads(chart: Chart, event: { type: string }): boolean {
  return Object.hasOwn(chart.events, event.type);
}

export function toChartEvent({ type, id, authority, data }: LoggedEvent): ChartEvent {
  return { ...(data as object), type, id, authority };
}
