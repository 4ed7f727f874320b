import { sql } from '@prisma/client-runtime-utils';
import { runEnded } from '@/server/jobs/events';
import type { Db } from '@/server/store/db';
import type { Event } from '@/server/store/generated/client';
import { toLoggedEvent } from '@/server/store/log';
import { MOST_ROWS_PER_EVENT, rowsOfEvent, TELLING_TEXTS } from './event-rows';
import { IN_THE_PERSONS_PLACE, isWithoutThePerson } from './row';
import type { AuditSource, PlacedRow, Slice } from './source';
import { subjectsOf } from './subjects';

const EXCERPT_LENGTH = 240;

/** The log itself. Each event has a block of positions, since a run's end may be several rows. */
export const logSource: AuditSource = {
  name: 'log',

  async head({ db }) {
    const last = await db.event.findFirst({ orderBy: { seq: 'desc' }, select: { seq: true } });
    return ((last?.seq ?? 0) + 1) * MOST_ROWS_PER_EVENT - 1;
  },

  async read({ db }, slice) {
    const { withoutMe, after, before, order, limit } = slice;
    const rows = await placedRows(db, await eventsIn(db, slice));

    return rows
      .filter(({ position }) => position > after && position < before)
      .filter(({ row }) => !withoutMe || isWithoutThePerson(row))
      .sort((a, b) => (order === 'asc' ? a.position - b.position : b.position - a.position))
      .slice(0, limit);
  },
};

async function eventsIn(db: Db, slice: Slice): Promise<Event[]> {
  const { scope, withoutMe, after, before, order, limit } = slice;
  const first = Math.floor((after + 1) / MOST_ROWS_PER_EVENT);
  const last = Math.floor((before - 1) / MOST_ROWS_PER_EVENT);

  // One JSON parameter, because a problem may have more jobs than a statement has variables.
  const inScope = sql`AND stream IN
    (SELECT value FROM json_each(${JSON.stringify(scope?.streams ?? [])}))`;
  const withoutThePerson = sql`AND (authority IN (SELECT value FROM json_each(${JSON.stringify(IN_THE_PERSONS_PLACE)}))
    OR id IN (SELECT endEventId FROM Run WHERE denials <> '[]'))`;

  // The event that a cursor points into may have no row left, so one more is read.
  const found = await db.$queryRaw<{ id: string }[]>(sql`
    SELECT id FROM Event WHERE seq BETWEEN ${first} AND ${last}
    ${scope ? inScope : sql``} ${withoutMe ? withoutThePerson : sql``}
    ORDER BY seq ${order === 'desc' ? sql`DESC` : sql`ASC`} LIMIT ${limit + 1}`);
  return db.event.findMany({ where: { id: { in: found.map(({ id }) => id) } } });
}

async function placedRows(db: Db, stored: Event[]): Promise<PlacedRow[]> {
  if (stored.length === 0) return [];

  const subjects = await subjectsOf(db, [...new Set(stored.map(({ stream }) => stream))]);
  const excerpts = await excerptsOf(db, stored);
  const ends = stored.filter(({ type }) => type === runEnded.type);
  const runs = await db.run.findMany({
    where: { jobUid: { in: ends.flatMap(({ correlation }) => correlation ?? []) } },
    select: { endEventId: true, agent: true, denials: true },
  });

  return stored.flatMap((each) => {
    const rows = rowsOfEvent({
      event: { ...toLoggedEvent(each), texts: excerpts.get(each.id) ?? {} },
      applied: each.applied,
      arrived: each.arrived,
      about: subjects.get(each.stream),
      run: runs.find(({ endEventId }) => endEventId === each.id),
    });
    return rows.map((row, index) => ({ position: each.seq * MOST_ROWS_PER_EVENT + index, row }));
  });
}

async function excerptsOf(db: Db, events: Event[]): Promise<Map<string, Record<string, string>>> {
  const texts = await db.$queryRaw<{ eventId: string; name: string; start: string }[]>`
    SELECT eventId, name,
      substr(body, 1, ${EXCERPT_LENGTH}) || iif(length(body) > ${EXCERPT_LENGTH}, '…', '') AS start
    FROM Text
    WHERE eventId IN (SELECT value FROM json_each(${JSON.stringify(events.map(({ id }) => id))}))
      AND name IN (SELECT value FROM json_each(${JSON.stringify(TELLING_TEXTS)}))`;

  const excerpts = new Map<string, Record<string, string>>();
  for (const { eventId, name, start } of texts) {
    const line = start.replaceAll(/\s+/g, ' ').trim();
    excerpts.set(eventId, { ...excerpts.get(eventId), [name]: line });
  }
  return excerpts;
}
