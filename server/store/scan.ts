import Database from 'better-sqlite3';
import { BUSY_TIMEOUT_MS } from './adapter';
import { fromJson } from './db';
import type { Event as EventRow, Text } from './generated/client';
import { toLoggedEvent } from './log';
import type { PortableEvent, PortableNumber } from './portable';

/**
 * The numbers, then the events in order of arrival, all from one moment. It has a connection of
 * its own, so a slow reader holds up nobody. Nothing local is read.
 */
export function* scanLog(file: string): Generator<PortableNumber | PortableEvent> {
  const db = new Database(file, { fileMustExist: true, timeout: BUSY_TIMEOUT_MS });
  try {
    db.exec('BEGIN');
    yield* db
      .prepare<[], PortableNumber>('SELECT uid, kind, number FROM Numbering ORDER BY kind, number')
      .iterate();

    const textsOf = db.prepare<[string], Text>('SELECT * FROM Text WHERE eventId = ?');
    for (const row of db.prepare<[], EventRow>('SELECT * FROM Event ORDER BY seq').iterate()) {
      yield toPortable(row, textsOf.all(row.id));
    }
  } finally {
    db.close();
  }
}

function toPortable(row: EventRow, texts: Text[]): PortableEvent {
  // Depth follows from the parents, and is no part of the id.
  const event: PortableEvent['event'] & { depth?: number } = toLoggedEvent(row);
  delete event.depth;

  return {
    event: { ...event, texts: fromJson(row.digests) },
    texts: Object.fromEntries(texts.map(({ name, salt, body }) => [name, { salt, body }])),
  };
}
