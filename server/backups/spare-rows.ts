import { textRedacted } from '@/server/store/redaction';
import type { Database } from '@/server/store/sqlite/database';

// Each function takes a connection to one ledger file, `main`, with the spare attached as `spare`.

/** A few rows each. With them, a restored ledger winds up its jobs, and knows what it has shared. */
const SMALL_TABLES = ['Identity', 'Lease', 'LiveProcess', 'SyncPosition', 'SharedEvent'];

/** Parents first. */
const TABLES = ['Event', 'Text', 'LocalFacts', 'Numbering', ...SMALL_TABLES];

/** Copies the events after `seq`, with all that belongs to them. Says if any is a tombstone. */
export function copyAfter(db: Database, seq: number): boolean {
  db.prepare('INSERT INTO spare.Event SELECT * FROM main.Event WHERE seq > ?').run(seq);
  for (const table of ['Text', 'LocalFacts']) {
    db.prepare(
      `INSERT INTO spare.${table} SELECT own.* FROM main.Event
       CROSS JOIN main.${table} AS own ON own.eventId = Event.id WHERE seq > ?`,
    ).run(seq);
  }
  // No number is ever removed, so the order in which they were given is a cursor.
  db.exec(`
    INSERT OR IGNORE INTO spare.Numbering SELECT * FROM main.Numbering
    WHERE rowid > (SELECT coalesce(max(rowid), 0) FROM spare.Numbering) ORDER BY rowid`);
  replaceRows(db, SMALL_TABLES, 'main', 'spare');

  const tombstone = db.prepare('SELECT 1 FROM main.Event WHERE type = ? AND seq > ? LIMIT 1');
  return tombstone.get(textRedacted.type, seq) !== undefined;
}

/** Declining a redaction adds no event, only a fact beside its tombstone. */
const NEW_DECLINES = `
  SELECT facts.* FROM main.Event CROSS JOIN main.LocalFacts AS facts ON facts.eventId = Event.id
  WHERE type = ? AND NOT EXISTS (
    SELECT 1 FROM spare.LocalFacts WHERE eventId = facts.eventId AND json = facts.json)`;

const NEW_POSITION = 'SELECT * FROM main.SyncPosition EXCEPT SELECT * FROM spare.SyncPosition';

/** Whether the ledger has changed in one of the ways that add no event. */
export function lacksLocalRows(db: Database): boolean {
  return Boolean(db.prepare(NEW_DECLINES).get(textRedacted.type) ?? db.prepare(NEW_POSITION).get());
}

export function copyDeclines(db: Database): void {
  db.prepare(`INSERT OR REPLACE INTO spare.LocalFacts ${NEW_DECLINES}`).run(textRedacted.type);
}

/** Only a redaction changes what has been copied before. */
export function copyRedacted(db: Database): void {
  db.exec('INSERT OR REPLACE INTO spare.Text SELECT * FROM main.Text WHERE redactedBy IS NOT NULL');
  replaceRows(db, ['LocalFacts'], 'main', 'spare');
}

export function emptySpare(db: Database): void {
  for (const table of TABLES.toReversed()) db.exec(`DELETE FROM spare.${table}`);
}

/** Puts the spare's log in place of that of `main`, whose rows are made again when it is opened. */
export function takeLogOfSpare(db: Database): void {
  replaceRows(db, TABLES, 'spare', 'main');
  db.exec(`
    INSERT OR IGNORE INTO main.PendingRebuild (format) VALUES (0);
    UPDATE main.sqlite_sequence SET seq = (SELECT max(seq) FROM main.Event) WHERE name = 'Event'`);
}

function replaceRows(db: Database, tables: string[], from: string, to: string): void {
  for (const table of tables.toReversed()) db.exec(`DELETE FROM ${to}.${table}`);
  for (const table of tables) {
    db.exec(`INSERT INTO ${to}.${table} SELECT * FROM ${from}.${table} ORDER BY rowid`);
  }
}
