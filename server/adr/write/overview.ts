import { groupBy } from '@/machines/group-by';
import { currentOf } from '@/server/memory/chain';
import { labelOfRecord } from '@/server/memory/find';
import { subjectOf } from '@/server/store/event';
import { textRedacted } from '@/server/store/redaction';
import type { Rows } from '@/server/store/rows';
import { ADR_FORMAT, earlierAdrs } from '../earlier';
import { basisMaker } from './basis';
import { decidedRecords, entryMaker } from './entries';
import type { AdrEntry, Undecided } from './render';

/** An imported ADR that the ledger has superseded, which its file did not say. */
export interface Overtaken {
  file: string;
  title: string;
  /** Where it was last read on this machine. */
  place: string | null;
  /** `#12` or `d-3`. */
  successor: string;
}

/** All that an export needs to tell which files are out of date. */
export interface AdrOverview {
  decided: AdrEntry[];
  undecided: Undecided[];
  overtaken: Overtaken[];
  /** By record's uid, the openings of the ids of its newest events. */
  heads: Record<string, string[]>;
}

export async function adrOverview(db: Rows): Promise<AdrOverview> {
  const entryOf = await entryMaker(db);
  const decided = [];
  for (const row of await decidedRecords(db)) decided.push(await entryOf(row));

  return {
    decided,
    undecided: await undecidedIn(db),
    overtaken: await overtakenIn(db),
    heads: await headsIn(db),
  };
}

/** Of these openings of ids, those that no event here has. */
export async function lackingEvents(db: Rows, heads: string[]): Promise<string[]> {
  const rows = await db.$queryRaw<{ head: string }[]>`
    SELECT head.value AS head FROM json_each(${JSON.stringify(heads)}) head
    WHERE NOT EXISTS (SELECT 1 FROM Event WHERE Event.id >= head.value AND Event.id < head.value || 'g')`;
  return rows.map(({ head }) => head);
}

async function headsIn(db: Rows): Promise<AdrOverview['heads']> {
  const rows = await db.$queryRaw<{ uid: string; head: string }[]>`
    SELECT uid, substr(Head.eventId, 1, 10) AS head FROM DecisionRecord
    JOIN Head ON stream = iif(kind = 'problem', 'problem:', 'record:') || uid`;
  return Object.fromEntries(
    [...groupBy(rows, ({ uid }) => uid)].map(([uid, own]) => [uid, own.map(({ head }) => head)]),
  );
}

async function undecidedIn(db: Rows): Promise<Undecided[]> {
  const problems = await db.$queryRaw<Pick<Undecided, 'uid' | 'problemId' | 'why'>[]>`
    SELECT uid, problem.number AS problemId, CASE
      WHEN record.status IS NULL THEN 'unapproved'
      WHEN record.status = 'deleted' THEN 'deleted'
      WHEN problem.state = 'deferred' THEN 'deferred'
      ELSE 'reopened' END AS why
    FROM Problem problem LEFT JOIN DecisionRecord record USING (uid)
    WHERE record.status IS NULL OR record.status IN ('deleted', 'undecided')`;
  const tombstones = await db.event.findMany({
    where: { type: textRedacted.type },
    select: { stream: true },
  });
  const redacted = new Set(tombstones.map(subjectOf));
  const basisOf = await basisMaker(db);

  const undecided = [];
  for (const problem of problems) {
    const { uid, why } = problem;
    const row =
      why === 'unapproved' ? null : await db.decisionRecord.findUnique({ where: { uid } });
    undecided.push({
      ...problem,
      basis: row && (await basisOf(row)),
      isRedacted: redacted.has(uid),
    });
  }
  return undecided;
}

async function overtakenIn(db: Rows): Promise<Overtaken[]> {
  const rows = await db.decisionRecord.findMany({
    where: {
      sourceFormat: ADR_FORMAT,
      status: 'superseded',
      statusAtSource: { not: 'superseded' },
    },
  });
  if (rows.length === 0) return [];

  const earlier = await earlierAdrs(db);
  const places = new Map(earlier.map(({ uid, sources }) => [uid, sources.at(-1)?.place]));
  const overtaken = [];
  for (const row of rows) {
    const successor = await currentOf(db, row);
    if (!successor) continue;
    overtaken.push({
      file: row.sourceFile ?? '',
      title: row.title,
      place: places.get(row.uid) ?? null,
      successor: labelOfRecord(successor),
    });
  }
  return overtaken;
}
