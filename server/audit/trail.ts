import { globalJournal, projectJournal } from './journal-source';
import { logSource } from './log-source';
import { refusalSource } from './refusals';
import type { AuditRow } from './row';
import { scopeOf, type Subject } from './scope';
import type { PlacedRow, Reading, Slice } from './source';
import { telemetrySource } from './telemetry-source';

/** Everything that the audit trail is merged from. */
const SOURCES = [logSource, refusalSource, projectJournal, globalJournal, telemetrySource];

/** A position in each source, by its name. */
export type Cursor = Record<string, number>;

export interface TrailQuery extends Subject {
  withoutMe: boolean;
  limit: number;
}

export interface TrailPage {
  /** Newest first. */
  rows: AuditRow[];
  /** Pass it as `before` for the next page. Null on the last. */
  older: Cursor | null;
  /** Pass it to `rowsSince` for whatever happens after this moment. */
  head: Cursor;
  notices: string[];
}

export async function latestRows(
  reading: Reading,
  query: TrailQuery & { before?: Cursor },
): Promise<TrailPage> {
  const { withoutMe, limit } = query;
  const scope = await scopeOf(reading.db, query);
  const head = await headOf(reading);
  const before = query.before ?? mapCursor(head, (position) => position + 1);

  const { rows, reached, more } = await merge(reading, limit, 'desc', (name) => ({
    scope,
    withoutMe,
    after: 0,
    before: before[name] ?? 0,
  }));

  const notices: string[] = [];
  for (const source of SOURCES) notices.push(...((await source.notices?.(reading, scope)) ?? []));

  return { rows, older: more ? { ...before, ...reached } : null, head, notices };
}

/** The rows gained since `after`, oldest first, and the cursor with which to ask again. */
export async function rowsSince(
  reading: Reading,
  query: TrailQuery & { after: Cursor },
): Promise<{ rows: AuditRow[]; cursor: Cursor; more: boolean }> {
  const { withoutMe, limit } = query;
  const scope = await scopeOf(reading.db, query);
  const head = await headOf(reading);
  // A restored backup has a shorter log than the one that the cursor was taken from.
  const after = mapCursor(head, (position, name) => Math.min(position, query.after[name] ?? 0));

  const { rows, reached, more } = await merge(reading, limit, 'asc', (name) => ({
    scope,
    withoutMe,
    after: after[name] ?? 0,
    before: (head[name] ?? 0) + 1,
  }));
  return { rows, cursor: more ? { ...after, ...reached } : head, more };
}

/** Each source keeps its own order. Time only decides which of them goes next. */
async function merge(
  reading: Reading,
  limit: number,
  order: Slice['order'],
  rangeIn: (name: string) => Omit<Slice, 'order' | 'limit'>,
): Promise<{ rows: AuditRow[]; reached: Cursor; more: boolean }> {
  const queues: { name: string; waiting: PlacedRow[] }[] = [];
  for (const source of SOURCES) {
    const slice = { ...rangeIn(source.name), order, limit: limit + 1 };
    queues.push({ name: source.name, waiting: await source.read(reading, slice) });
  }

  const rows: AuditRow[] = [];
  const reached: Cursor = {};
  while (rows.length < limit) {
    const byTime = queues
      .flatMap((queue) => queue.waiting.slice(0, 1).map((first) => ({ ...queue, ...first })))
      .sort((a, b) => Date.parse(a.row.at) - Date.parse(b.row.at));
    const next = byTime.at(order === 'asc' ? 0 : -1);
    if (!next) break;

    next.waiting.shift();
    rows.push(next.row);
    reached[next.name] = next.position;
  }
  return { rows, reached, more: queues.some(({ waiting }) => waiting.length > 0) };
}

async function headOf(reading: Reading): Promise<Cursor> {
  const head: Cursor = {};
  for (const source of SOURCES) head[source.name] = await source.head(reading);
  return head;
}

function mapCursor(cursor: Cursor, change: (position: number, name: string) => number): Cursor {
  return Object.fromEntries(
    Object.entries(cursor).map(([name, position]) => [name, change(position, name)]),
  );
}
