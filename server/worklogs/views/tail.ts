import { LedgerError } from '@/server/errors';
import type { LogEntry, WorkLog } from '@/server/store/generated/client';
import type { Rows } from '@/server/store/rows';
import { requireEntry } from '../find';
import { entryView, fitting, type EntryView } from './entry';

export interface TailQuery {
  /** Every entry, also those under a roll-up. */
  raw: boolean;
  /** Only what this roll-up holds. */
  inside?: string;
  /** Only the entries about this key, rolled up or not. */
  key?: string;
  before?: string;
  limit: number;
}

export interface Tail {
  log: string;
  /** Oldest first. */
  entries: EntryView[];
  /** Pass it as `before` for the entries before these; null if there are none. */
  earlier: string | null;
}

/** The end of the story: the entries that no roll-up holds, and the outermost roll-ups. */
export async function tailOf(db: Rows, log: WorkLog, query: TailQuery): Promise<Tail> {
  const { raw, inside, key, before, limit } = query;
  const end = before ? (await requireEntry(db, log, before)).position : log.entries + 1;

  const newestFirst = await db.logEntry.findMany({
    where: inside
      ? { eventId: { in: await childrenOf(db, await requireEntry(db, log, inside), end, limit) } }
      : { logUid: log.uid, key, coveredBy: raw || key ? undefined : null, position: { lt: end } },
    orderBy: { position: 'desc' },
    take: limit + 1,
  });

  const views = newestFirst.map((row) => entryView(row));
  const entries = fitting(views, limit).toReversed();
  const earlier = entries.length < views.length ? entries[0]?.id : undefined;
  return { log: log.slug, entries, earlier: earlier ?? null };
}

async function childrenOf(
  db: Rows,
  rollup: LogEntry,
  end: number,
  limit: number,
): Promise<string[]> {
  if (rollup.type !== 'rollup') {
    const fix = 'Give the id of a roll-up that `tail` lists.';
    throw new LedgerError('invalid_input', `Entry ${rollup.id} is not a roll-up.`, fix);
  }

  const rows = await db.$queryRaw<{ eventId: string }[]>`
    SELECT entry.eventId
    FROM json_each(${rollup.data}, '$.children') child
    CROSS JOIN LogEntry entry INDEXED BY LogEntry_id_logUid_position_idx
      ON entry.id = child.value AND entry.logUid = ${rollup.logUid}
    GROUP BY entry.id
    HAVING min(entry.position) < ${end}
    ORDER BY min(entry.position) DESC
    LIMIT ${limit + 1}`;
  return rows.map(({ eventId }) => eventId);
}
