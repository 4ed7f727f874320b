import { fromJson } from '@/server/store/db';
import { subjectOf, type LoggedEvent } from '@/server/store/event';
import type { WorkLog } from '@/server/store/generated/client';
import type { Projection, Projector } from '@/server/store/projection';
import type { Rows } from '@/server/store/rows';
import { readDetails } from './details';
import { contentDigestOf, entryIdOf, EVENT_OF } from './entry';
import type { Entry, EntryData, EntryType } from './entry';
import { rewindLog } from './rewind';
import { emptyLog, termsChangedBy } from './terms';

/** A row holds this much of a message, so that a page of huge entries is still a small read. */
const OPENING_CHARACTERS = 2000;
const IDS_PER_STATEMENT = 500;

type EntryEvent = LoggedEvent<EntryData, 'text' | 'details'>;

/** A field's last value, and the event that set it. */
export interface CurrentValue {
  field: string;
  value: string;
  eventId: string;
}

async function projectEntry(db: Rows, type: EntryType, event: EntryEvent): Promise<void> {
  const { data, texts } = event;
  const entry = { type, data, text: texts.text, details: readDetails(texts.details) };
  const log = await logOf(db, event, entry);
  const id = entryIdOf(event);
  const digest = contentDigestOf(entry);
  const position = log.entries + 1;

  const original = await originalOf(db, log, id, digest, entry);
  const changes = original ? {} : await apply(db, log, event, entry);

  await db.logEntry.createMany({
    data: {
      eventId: event.id,
      id,
      logUid: log.uid,
      position,
      type,
      at: event.at,
      authority: event.authority,
      channel: event.channel,
      key: entry.details.key ?? null,
      idempotencyKey: entry.details.idempotencyKey ?? null,
      digest,
      originalEventId: original?.eventId ?? event.id,
      coveredBy: original?.id ?? null,
      opening: openingOf(entry.text),
      length: entry.text.length,
      data: JSON.stringify(data),
      details: JSON.stringify(entry.details),
    },
  });
  await db.workLog.update({
    where: { uid: log.uid },
    data: { entries: position, updatedAt: event.at, ...changes },
  });
}

/** Two clones may each have created the log. The first in the fold names it. */
async function logOf(
  db: Rows,
  event: EntryEvent,
  { type, text, details }: Entry,
): Promise<WorkLog> {
  const uid = subjectOf(event);
  if (type !== 'create') return db.workLog.findUniqueOrThrow({ where: { uid } });

  const log = emptyLog(uid, details.slug ?? uid, openingOf(text), event.at);
  return (await db.workLog.findUnique({ where: { uid } })) ?? db.workLog.create({ data: log });
}

/** The entry that this one repeats, because two clones each imported it or each made that write. */
async function originalOf(
  db: Rows,
  { uid: logUid }: WorkLog,
  id: string,
  digest: string,
  { details: { idempotencyKey } }: Entry,
): Promise<{ id: string; eventId: string } | null> {
  const identities = idempotencyKey ? [{ id }, { idempotencyKey }] : [{ id }];
  for (const identity of identities) {
    const twin = await db.logEntry.findFirst({
      where: { logUid, digest, ...identity },
      orderBy: { position: 'asc' },
      select: { id: true, originalEventId: true },
    });
    if (twin) return { id: twin.id, eventId: twin.originalEventId };
  }
  return null;
}

/** Updates the rows that the entry bears on, and returns what it changes in the log's own. */
async function apply(
  db: Rows,
  log: WorkLog,
  event: EntryEvent,
  entry: Entry,
): Promise<Partial<WorkLog>> {
  if (entry.type === 'set') return setValues(db, log, event.id, entry.details);
  if (entry.type === 'rollup') await cover(db, log, entry.data.children ?? [], entryIdOf(event));
  return termsChangedBy(entry, log);
}

async function setValues(
  db: Rows,
  log: WorkLog,
  eventId: string,
  { key = '', title, values = [] }: Entry['details'],
): Promise<Partial<WorkLog>> {
  const where = { logUid_key: { logUid: log.uid, key } };
  const item = await db.logItem.findUnique({ where });

  const earlier = fromJson<CurrentValue[]>(item?.current ?? '[]');
  const current = new Map(earlier.map((each) => [each.field, each]));
  for (const [field, value] of values) current.set(field, { field, value, eventId });

  const data = {
    title: title ?? item?.title ?? null,
    position: log.entries + 1,
    // By name, since the order in which they were first set would not survive a rewind.
    current: JSON.stringify([...current.keys()].sort().map((field) => current.get(field))),
  };
  if (item) await db.logItem.update({ where, data });
  else await db.logItem.createMany({ data: { logUid: log.uid, key, ...data } });
  return { keys: log.keys + (item ? 0 : 1) };
}

/** Roll-ups from two clones may overlap. Each keeps its own list, and shows the entry. */
async function cover(db: Rows, log: WorkLog, children: string[], coveredBy: string): Promise<void> {
  for (let start = 0; start < children.length; start += IDS_PER_STATEMENT) {
    const id = { in: children.slice(start, start + IDS_PER_STATEMENT) };
    await db.logEntry.updateMany({ where: { logUid: log.uid, id }, data: { coveredBy } });
  }
}

function openingOf(text: string): string {
  return text.slice(0, OPENING_CHARACTERS).toWellFormed();
}

const projectors = Object.entries(EVENT_OF).map(([type, eventType]): Projector => ({
  type: eventType.type,
  project: (db, event) => projectEntry(db, type as EntryType, event as EntryEvent),
}));

export const workLogsProjection: Projection = {
  stream: 'log',
  events: Object.values(EVENT_OF),
  projectors,
  rewind: rewindLog,
  async clear(db, uid) {
    await db.logItem.deleteMany({ where: { logUid: uid } });
    await db.logEntry.deleteMany({ where: { logUid: uid } });
    await db.workLog.deleteMany({ where: { uid } });
  },
};
