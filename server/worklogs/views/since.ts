import { sql, type Sql } from '@prisma/client-runtime-utils';
import type { Project } from '@/server/config/project';
import { waitForChange } from '@/server/store/changes';
import { fromJson } from '@/server/store/db';
import { streamOf } from '@/server/store/event';
import type { LogEntry, WorkLog } from '@/server/store/generated/client';
import type { Rows } from '@/server/store/rows';
import type { Store } from '@/server/store/store';
import type { Details } from '../details';
import type { Ending } from '../events';
import { noEntry, requireLogOf, type Lookup } from '../find';
import { entryView, fitting, type EntryView } from './entry';

/** How many entries one filtered read looks at. */
const SCAN = 200;

interface Filter {
  key?: string;
  kind?: string;
  as?: string;
  /** Entries that set one of these, each a `value` or a `field=value`. */
  values?: string[];
}

export interface SinceQuery extends Filter {
  log?: string;
  /** Without one, from the log's beginning. */
  cursor?: string;
  limit: number;
}

export interface Arrived {
  log: string;
  /** In the order in which they reached this copy of the ledger. */
  entries: EntryView[];
  /** Where to go on from. Null only for a log that has no entry. */
  cursor: string | null;
  /** Whether there are entries after `cursor` already. */
  more: boolean;
  ending: Ending | null;
}

/**
 * Exactly once: a cursor stands for its event's `seq`, which neither a merge nor a rebuild changes,
 * and whatever arrives later gets a higher one, wherever it falls in the fold.
 */
export async function entriesSince(lookup: Lookup, query: SinceQuery): Promise<Arrived> {
  const { db } = lookup;
  const { cursor, limit, key, kind, as, values } = query;
  const log = await requireLogOf(lookup, query.log, cursor);
  const scan = (key ?? kind ?? as ?? values) ? SCAN : limit;

  const rows = await arrivedAfter(db, log, cursor ? await seqOf(db, log, cursor) : 0, scan + 1);
  const scanned = rows.slice(0, scan);
  const matching = scanned.filter((row) => matches(row, query)).map((row) => entryView(row));
  const entries = fitting(matching, limit);
  const isCut = entries.length < matching.length;

  return {
    log: log.slug,
    entries,
    cursor: (isCut ? entries : scanned).at(-1)?.id ?? cursor ?? null,
    more: isCut || rows.length > scan,
    ending: log.ending as Ending | null,
  };
}

/** Answers as soon as an entry matches, or with none when the log is closed or the time is up. */
export async function waitForEntries(
  { project, store }: { project: Project; store: Store },
  { timeoutMs, ...query }: SinceQuery & { timeoutMs: number },
  signal?: AbortSignal,
): Promise<Arrived> {
  const deadline = performance.now() + timeoutMs;
  let next = query;

  for (;;) {
    const head = await store.head();
    const arrived = await store.readRows((db) => entriesSince({ db, project }, next));
    if (arrived.entries.length > 0 || signal?.aborted) return arrived;
    next = { ...query, log: arrived.log, cursor: arrived.cursor ?? undefined };
    if (arrived.more) continue;

    const timeLeft = deadline - performance.now();
    if (arrived.ending || timeLeft <= 0) return arrived;
    await waitForChange(store, head, { signal, timeoutMs: timeLeft });
  }
}

/** The cursor from which only what comes next is read. */
export async function newestCursor(db: Rows, log: WorkLog): Promise<string | null> {
  const [newest] = await db.$queryRaw<{ id: string }[]>(sql`
    SELECT entry.id ${firstArrivals(log)} ORDER BY event.seq DESC LIMIT 1`);
  return newest?.id ?? null;
}

/** A log's events and their entries. Of two clones' copies of one write, the one that came first. */
function firstArrivals(log: WorkLog): Sql {
  return sql`
    FROM Event event INDEXED BY Event_stream_seq_idx
    CROSS JOIN LogEntry entry ON entry.eventId = event.id
    WHERE event.stream = ${streamOf('log', log.uid)} AND NOT EXISTS (
      SELECT 1 FROM LogEntry twin CROSS JOIN Event other ON other.id = twin.eventId
      WHERE twin.originalEventId = entry.originalEventId AND other.seq < event.seq)`;
}

async function seqOf(db: Rows, log: WorkLog, cursor: string): Promise<number> {
  const copies = await db.logEntry.findMany({
    where: { id: cursor, logUid: log.uid },
    select: { eventId: true },
  });
  const first = await db.event.findFirst({
    where: { id: { in: copies.map(({ eventId }) => eventId) } },
    orderBy: { seq: 'asc' },
    select: { seq: true },
  });
  if (!first) throw noEntry(cursor, `the work log ${log.slug}`);
  return first.seq;
}

function arrivedAfter(db: Rows, log: WorkLog, seq: number, most: number): Promise<LogEntry[]> {
  return db.$queryRaw(sql`
    SELECT entry.* ${firstArrivals(log)} AND event.seq > ${seq} ORDER BY event.seq LIMIT ${most}`);
}

function matches(row: LogEntry, { key, kind, as, values }: Filter): boolean {
  const details = fromJson<Details>(row.details);
  const set = row.type === 'set' ? (details.values ?? []) : [];
  const setsOne = set.some(
    ([field, value]) => values?.includes(value) || values?.includes(`${field}=${value}`),
  );

  return (
    (key === undefined || details.key === key) &&
    (kind === undefined || details.kind === kind) &&
    (as === undefined || details.as === as) &&
    (values === undefined || setsOne)
  );
}
