import { fromJson } from '@/server/store/db';
import type { Rows } from '@/server/store/rows';
import type { Details } from './details';
import type { EntryData, EntryType } from './entry';
import { NO_TERMS, termsChangedBy, TYPES_WITH_TERMS } from './terms';

/** Values and roll-ups need no undoing, because folding them again overwrites all they wrote. */
export async function rewindLog(db: Rows, uid: string, eventIds: string[]): Promise<void> {
  const { count } = await db.logEntry.deleteMany({ where: { eventId: { in: eventIds } } });

  // Sorted here: asked for this order, SQLite would walk the whole log.
  const kept = await db.logEntry.findMany({
    where: { logUid: uid, type: { in: TYPES_WITH_TERMS } },
  });
  const terms = { ...NO_TERMS };
  for (const row of kept.toSorted((a, b) => a.position - b.position)) {
    if (row.originalEventId !== row.eventId) continue;

    const said = { data: fromJson<EntryData>(row.data), details: fromJson<Details>(row.details) };
    Object.assign(terms, termsChangedBy({ type: row.type as EntryType, ...said }, terms));
  }

  await db.workLog.update({ where: { uid }, data: { ...terms, entries: { increment: -count } } });
}
