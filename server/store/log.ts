import type { Authority } from '@/machines/chart';
import { upcast } from '@/machines/versions';
import { fromJson } from './db';
import {
  earlierVersionsOf,
  type Channel,
  type Envelope,
  type EventType,
  type LoggedEvent,
} from './event';
import type { Event as EventRow, Text } from './generated/client';
import type { Rows } from './rows';

/** Time never orders a stream: every copy of a ledger must fold it the same way. */
export const FOLD_ORDER = [{ depth: 'asc' as const }, { id: 'asc' as const }];

/** The columns that `dataOf` needs. */
export type StoredData = Pick<EventRow, 'version' | 'data'>;

/** With its data in the present shape, whichever it was written in. */
export function toLoggedEvent(row: EventRow & { texts?: Text[] }): LoggedEvent {
  return upcast(asWritten(row), earlierVersionsOf(row.type));
}

/** Only the data, in the present shape, of a row that is known to be of this type. */
export function dataOf<Data>({ earlier }: EventType<Data>, row: StoredData): Data {
  return upcast({ version: Number(row.version), data: fromJson<Data>(row.data) }, earlier).data;
}

/** In the shape that its id is a hash of. Only for checking it, and for handing it on. */
export function asWritten(row: EventRow & { texts?: Text[] }): LoggedEvent {
  return {
    id: row.id,
    depth: row.depth,
    version: row.version,
    type: row.type,
    stream: row.stream,
    at: row.at,
    actor: row.actor,
    authority: row.authority as Authority,
    channel: row.channel as Channel,
    key: row.key ?? undefined,
    correlation: row.correlation ?? undefined,
    parents: fromJson(row.parents),
    data: fromJson(row.data),
    texts: Object.fromEntries((row.texts ?? []).map(({ name, body }) => [name, body])),
  };
}

/** The row of an event that is about to be stored. It counts as applied until a fold says otherwise. */
export function toEventRow(
  event: Envelope,
  { id, depth, chain, arrived }: Pick<EventRow, 'id' | 'depth' | 'chain' | 'arrived'>,
): Omit<EventRow, 'seq'> {
  return {
    id,
    depth,
    chain,
    arrived,
    applied: true,
    version: event.version,
    type: event.type,
    stream: event.stream,
    at: event.at,
    actor: event.actor,
    authority: event.authority,
    channel: event.channel,
    key: event.key ?? null,
    correlation: event.correlation ?? null,
    parents: JSON.stringify(event.parents),
    data: JSON.stringify(event.data),
    digests: JSON.stringify(event.texts),
  };
}

/** One of an event's texts, for those too long to copy into a row. */
export async function textOf(db: Rows, eventId: string, name: string): Promise<string> {
  const text = await db.text.findUniqueOrThrow({ where: { eventId_name: { eventId, name } } });
  return text.body;
}

/** Whether an event came by import or sync, so that nobody was shown anything for it here. */
export async function hasArrived(db: Rows, eventId: string): Promise<boolean> {
  const event = await db.event.findUnique({ where: { id: eventId }, select: { arrived: true } });
  return event?.arrived ?? false;
}

/** What was recorded beside an event for this machine alone; null if it came from elsewhere. */
export async function localFactsOf<Facts>(db: Rows, eventId: string): Promise<Facts | null> {
  const row = await db.localFacts.findUnique({ where: { eventId } });
  return row && fromJson<Facts>(row.json);
}
