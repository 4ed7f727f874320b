import { initialState, step, type Chart, type ChartEvent, type ChartState } from '@/machines/chart';
import { fromJson } from './db';
import type { LoggedEvent } from './event';
import { FOLD_ORDER, toLoggedEvent } from './log';
import type { Rows } from './rows';

interface Step<State> {
  event: LoggedEvent;
  state: State;
}

/**
 * An open problem is replayed at every change. An id is its event's digest, so the same ids lead to
 * the same states, and each chart goes on from what it has in common with its last replay.
 */
const lastReplays = new WeakMap<Chart, Step<ChartState>[]>();

interface Unsaved {
  stream: string;
  state: ChartState;
}

/** For each transaction that is in `savingLate`, the latest state of each chart. */
const unsaved = new WeakMap<Rows, Map<Chart, Unsaved>>();

/**
 * A snapshot grows with its stream, so writing it at each of a run of appends would be quadratic.
 * In `work`, which may only append and read, it is written once its chart turns to another stream.
 */
export async function savingLate<T>(db: Rows, work: () => Promise<T>): Promise<T> {
  const held = new Map<Chart, Unsaved>();
  unsaved.set(db, held);
  const result = await work().finally(() => unsaved.delete(db));

  for (const [chart, last] of held) await writeState(db, chart, last);
  return result;
}

/** Where a chart stands for one stream. A snapshot of another version is refolded from events. */
export async function loadState<State extends ChartState>(
  db: Rows,
  chart: Chart<State>,
  stream: string,
): Promise<State> {
  const held = unsaved.get(db)?.get(chart);
  if (held?.stream === stream) return held.state as State;

  const row = await db.snapshot.findUnique({
    where: { stream_chart: { stream, chart: chart.name } },
  });
  if (!row) return initialState(chart);
  if (row.version === chart.version) return fromJson<State>(row.json);

  const history = await replay(db, chart, stream);
  return history.at(-1)?.state ?? initialState(chart);
}

/** Each event that the chart took, without its texts, and the state that it led to. */
export async function replay<State extends ChartState>(
  db: Rows,
  chart: Chart<State>,
  stream: string,
): Promise<Step<State>[]> {
  const rows = await db.event.findMany({ where: { stream, applied: true }, orderBy: FOLD_ORDER });
  const events = rows.filter((row) => reads(chart, row));

  const last = lastReplays.get(chart) ?? [];
  const common = last.findIndex(({ event }, index) => event.id !== events[index]?.id);
  const history = last.slice(0, common === -1 ? undefined : common) as Step<State>[];
  let state = history.at(-1)?.state ?? initialState(chart);

  for (const row of events.slice(history.length)) {
    const event = toLoggedEvent(row);
    const result = step(chart, state, toChartEvent(event));
    if ('refusal' in result) continue;
    state = result.state;
    history.push({ event, state });
  }
  lastReplays.set(chart, history);
  return [...history];
}

export async function saveState(
  db: Rows,
  chart: Chart,
  stream: string,
  state: ChartState,
): Promise<void> {
  const held = unsaved.get(db);
  if (!held) return writeState(db, chart, { stream, state });

  const last = held.get(chart);
  if (last && last.stream !== stream) await writeState(db, chart, last);
  held.set(chart, { stream, state });
}

async function writeState(db: Rows, chart: Chart, { stream, state }: Unsaved): Promise<void> {
  const snapshot = { version: chart.version, json: JSON.stringify(state) };
  const key = { stream, chart: chart.name };
  const { count } = await db.snapshot.updateMany({ where: key, data: snapshot });
  if (count === 0) await db.snapshot.createMany({ data: { ...key, ...snapshot } });
}

export function reads(chart: Chart, event: { type: string }): boolean {
  return Object.hasOwn(chart.events, event.type);
}

export function toChartEvent({ type, id, authority, data }: LoggedEvent): ChartEvent {
  // V8 is many times slower at adding keys to a spread.
  return Object.assign({}, data, { type, id, authority });
}
