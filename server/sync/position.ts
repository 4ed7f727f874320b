import { sql } from '@prisma/client-runtime-utils';
import type { Db } from '@/server/store/db';
import type { Event, SyncPosition } from '@/server/store/generated/client';
import type { PortableNumber } from '@/server/store/portable';
import type { Rows } from '@/server/store/rows';

export type Position = Omit<SyncPosition, 'id'>;

const ONLY_ROW = { id: 1 };

const NOWHERE: Position = {
  seenCommit: null,
  mergedCommit: null,
  sharedThrough: 0,
  numbersShared: 0,
  holdsRedacted: false,
  lastExchangeAt: null,
};

export type UnsharedEvent = Pick<Event, 'seq' | 'id' | 'type' | 'stream' | 'correlation' | 'data'>;

export async function readPosition(db: Rows): Promise<Position> {
  return (await db.syncPosition.findUnique({ where: ONLY_ROW })) ?? NOWHERE;
}

export async function movePosition(db: Db, change: Partial<Position>): Promise<void> {
  await db.syncPosition.upsert({
    where: ONLY_ROW,
    create: { ...ONLY_ROW, ...NOWHERE, ...change },
    update: change,
  });
}

/** For a remote that is not the one that was seen: nothing is known of it. */
export async function forgetPosition(db: Db): Promise<void> {
  await db.syncPosition.deleteMany();
  await db.sharedEvent.deleteMany();
}

/** Notes that the remote has these events. Returns how many of them this ledger lacks. */
export async function markShared(db: Db, eventIds: Set<string>): Promise<number> {
  const { sharedThrough } = await readPosition(db);
  const ids = JSON.stringify([...eventIds]);

  await db.$executeRaw`
    INSERT OR IGNORE INTO SharedEvent (seq)
    SELECT seq FROM json_each(${ids}) AS listed CROSS JOIN Event ON Event.id = listed.value
    WHERE seq > ${sharedThrough}`;

  const [row] = await db.$queryRaw<{ through: number; lacking: number }[]>`
    SELECT
      coalesce(
        (SELECT seq - 1 FROM Event
          WHERE seq > ${sharedThrough} AND seq NOT IN SharedEvent ORDER BY seq LIMIT 1),
        (SELECT max(seq) FROM Event),
        0
      ) AS through,
      (SELECT count(*) FROM json_each(${ids}) WHERE value NOT IN (SELECT id FROM Event)) AS lacking`;

  const through = Number(row?.through);
  await movePosition(db, { sharedThrough: through });
  await db.sharedEvent.deleteMany({ where: { seq: { lte: through } } });
  return Number(row?.lacking);
}

export async function countUnshared(db: Db): Promise<number> {
  const { sharedThrough } = await readPosition(db);
  // Asked at every refresh. With no condition, SQLite counts an index and reads no event.
  const where = sharedThrough > 0 ? { seq: { gt: sharedThrough } } : {};
  const later = await db.event.count({ where });
  return later - (await db.sharedEvent.count());
}

/** The streams that have unshared events, and how many. The one changed last comes first. */
export async function unsharedStreams(db: Rows): Promise<{ stream: string; events: number }[]> {
  const { sharedThrough } = await readPosition(db);
  // The index by stream is the quickest way through all events, and the slowest to the last few.
  const stream = sharedThrough > 0 ? sql`+stream` : sql`stream`;
  return db.$queryRaw(sql`
    SELECT stream, count(*) AS events FROM Event
    WHERE seq > ${sharedThrough} AND seq NOT IN SharedEvent
    GROUP BY ${stream} ORDER BY max(seq) DESC`);
}

/** In order of arrival. With `everything`, as if the remote had nothing. */
export async function unsharedEvents(db: Db, everything = false): Promise<UnsharedEvent[]> {
  const { sharedThrough } = everything ? NOWHERE : await readPosition(db);
  const shared = new Set(everything ? [] : (await db.sharedEvent.findMany()).map(({ seq }) => seq));

  const later = await db.event.findMany({
    where: { seq: { gt: sharedThrough } },
    select: { seq: true, id: true, type: true, stream: true, correlation: true, data: true },
    orderBy: { seq: 'asc' },
  });
  return later.filter(({ seq }) => !shared.has(seq));
}

/** No number is ever removed, so the order in which they were given is a cursor. */
export async function numbersAfter(db: Db, count: number): Promise<PortableNumber[]> {
  return db.$queryRaw<PortableNumber[]>`
    SELECT uid, kind, number FROM Numbering ORDER BY rowid LIMIT -1 OFFSET ${count}`;
}
