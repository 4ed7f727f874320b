import { step, type Chart, type ChartState, type Refusal } from '@/machines/chart';
import type { Db } from './db';
import type { LoggedEvent } from './event';
import { FOLD_ORDER, toLoggedEvent } from './log';
import type { Projection, StateOf } from './projection';
import { loadState, reads, saveState, toChartEvent } from './snapshots';

/**
 * Steps the charts with one event and updates the rows. If any chart refuses it, nothing is
 * written and the refusal is returned.
 */
export async function fold(
  db: Db,
  allProjections: Projection[],
  event: LoggedEvent,
): Promise<Refusal | null> {
  const projections = allProjections.filter(({ stream }) => event.stream.startsWith(`${stream}:`));
  const states = new Map<Chart, ChartState>();

  for (const chart of projections.flatMap(({ charts }) => charts ?? [])) {
    if (!reads(chart, event)) continue;
    const result = step(chart, await loadState(db, chart, event.stream), toChartEvent(event));
    if ('refusal' in result) return result.refusal;
    states.set(chart, result.state);
  }
  for (const [chart, state] of states) await saveState(db, chart, event.stream, state);

  const stateOf: StateOf = async <State extends ChartState>(chart: Chart<State>) => {
    if (!states.has(chart)) states.set(chart, await loadState(db, chart, event.stream));
    return states.get(chart) as State;
  };
  for (const { type, project } of projections.flatMap(({ projectors }) => projectors)) {
    if (type === event.type) await project(db, event, stateOf);
  }
  for (const { afterEach } of projections) await afterEach?.(db, event, stateOf);

  return null;
}

/** Makes every row and snapshot again from the log. Folding never refuses: it marks and goes on. */
export async function refoldAll(db: Db, projections: Projection[]): Promise<void> {
  await db.snapshot.deleteMany();
  for (const projection of projections) await projection.clear(db);

  const streams = await db.head.findMany({ distinct: 'stream', select: { stream: true } });
  for (const { stream } of streams) {
    const rows = await db.event.findMany({
      where: { stream },
      orderBy: FOLD_ORDER,
      include: { texts: true },
    });

    for (const row of rows) {
      const applied = (await fold(db, projections, toLoggedEvent(row))) === null;
      if (applied !== row.applied)
        await db.event.update({ where: { id: row.id }, data: { applied } });
    }
  }
}
