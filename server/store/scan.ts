import { LedgerError } from '@/server/errors';
import { BUSY_TIMEOUT_MS } from './patience';
import { fromJson } from './db';
import type { Event as EventRow, Text } from './generated/client';
import { asWritten } from './log';
import type { PortableEvent, PortableNumber } from './portable';
import { removedBy, textRedacted, type TombstoneData } from './redaction';
import { Database } from './sqlite/database';
import { explainStorageError } from './storage-errors';
import { keyOf } from './tombstones';

/** The numbers, then the events in order of arrival. Nothing local is read. */
export function scanLog(
  file: string,
  lastSeq = Number.MAX_SAFE_INTEGER,
): Generator<PortableNumber | PortableEvent> {
  return atOneMoment(file, function* (db) {
    requireNoTombstoneAfter(db, lastSeq);
    yield* db
      .prepare<[], PortableNumber>('SELECT uid, kind, number FROM Numbering ORDER BY kind, number')
      .iterate();
    for (const { portable } of eventsWhere(db, 'seq <= ?', lastSeq)) yield portable;
  });
}

/** Its text would be missing from the scan, with nothing to account for that. */
function requireNoTombstoneAfter(db: Database, seq: number): void {
  const later = db.prepare('SELECT 1 FROM Event WHERE type = ? AND seq > ?');
  if (!later.get(textRedacted.type, seq)) return;

  throw new LedgerError('busy', 'A text was redacted just as the export began.', 'Export again.');
}

/** The events that came after `seq`, each with its own, as `scanLog` would give them. */
export function scanEventsAfter(
  file: string,
  seq: number,
): Generator<{ seq: number; portable: PortableEvent }> {
  return atOneMoment(file, (db) => eventsWhere(db, 'seq > ?', seq));
}

export function scanStreams(file: string, streams: string[]): Generator<PortableEvent> {
  return atOneMoment(file, function* (db) {
    const inStreams = 'stream IN (SELECT value FROM json_each(?))';
    for (const { portable } of eventsWhere(db, inStreams, JSON.stringify(streams))) yield portable;
  });
}

/** A scan has a connection of its own, so a slow reader holds up nobody. */
function* atOneMoment<T>(file: string, scan: (db: Database) => Iterable<T>): Generator<T> {
  const db = new Database(file, { fileMustExist: true, timeout: BUSY_TIMEOUT_MS });
  try {
    db.exec('BEGIN');
    yield* scan(db);
  } catch (error) {
    throw explainStorageError(error, file);
  } finally {
    db.close();
  }
}

/** A text that a tombstone names stays behind, even while its removal waits for the person. */
function* eventsWhere(
  db: Database,
  condition: string,
  value: number | string,
): Generator<{ seq: number; portable: PortableEvent }> {
  const removed = new Set(
    db
      .prepare<[string], string>('SELECT data FROM Event WHERE type = ?')
      .pluck()
      .all(textRedacted.type)
      .flatMap((data) => removedBy(fromJson<TombstoneData>(data)).map(keyOf)),
  );

  const textsOf = db.prepare<[string], Text>('SELECT * FROM Text WHERE eventId = ?');
  const events = db.prepare<[unknown], EventRow>(
    `SELECT * FROM Event WHERE ${condition} ORDER BY seq`,
  );
  for (const row of events.iterate(value)) {
    const texts = textsOf.all(row.id).filter((text) => !removed.has(keyOf(text)));
    yield { seq: row.seq, portable: toPortable(row, texts) };
  }
}

function toPortable(row: EventRow, texts: Text[]): PortableEvent {
  // Depth follows from the parents, and is no part of the id.
  const event: PortableEvent['event'] & { depth?: number } = asWritten(row);
  delete event.depth;

  return {
    event: { ...event, texts: fromJson(row.digests) },
    texts: Object.fromEntries(texts.map(({ name, salt, body }) => [name, { salt, body }])),
  };
}
