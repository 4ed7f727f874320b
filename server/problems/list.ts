import { sql, type Sql } from '@prisma/client-runtime-utils';
import { inPlaceOf, needsThePerson, type NextStep } from '@/machines/next-step';
import { problemTags, type ProblemStatus } from '@/machines/problem/chart';
import type { RoundStatus } from '@/machines/round/chart';
import { fromJson } from '@/server/store/db';
import { streamOf } from '@/server/store/event';
import type { Rows } from '@/server/store/rows';
import { today } from './calendar';
import { contestedUids, heirsIn } from './contested';
import { streamOfProblem } from './find';

export interface ProblemSummary {
  id: number;
  parentId: number | null;
  title: string;
  state: ProblemStatus;
  roundState: RoundStatus;
  nextStep: NextStep;
  /** Never while a job is under way on it, or its work is put off until a usage limit ends. */
  needsYou: boolean;
  /** A job is under way on it. */
  working: boolean;
  /** It is in a conflict. */
  contested: boolean;
  /** Drift from its quotes counts. */
  watched: boolean;
  /** For a deferral whose day has come, that day. */
  dueSince: string | null;
  openDisagreements: number;
  /** How many cards wait for the person. */
  toSettle: number;
  /** A plan or a diff has been challenged on it. */
  hasPlan: boolean;
  updatedAt: string;
}

export interface ListChanges {
  /** Send this back as `after` to hear only what has changed since. */
  cursor: string | null;
  /** True when `problems` is the whole list, and replaces whatever the caller holds. */
  complete: boolean;
  problems: ProblemSummary[];
  deletedIds: number[];
}

interface ListFilter {
  deleted?: boolean;
  /** Only problems with an event that arrived after this one, or due, which takes no event. */
  afterSeq?: number;
  uids?: string[];
  /** The ids of those whose work is put off. */
  putOff?: Set<number>;
}

/** Every live problem, or with `deleted` those that the person deleted, oldest first. */
export async function listProblems(
  db: Rows,
  { deleted = false, afterSeq, uids, putOff }: ListFilter = {},
): Promise<ProblemSummary[]> {
  const contested = JSON.stringify([...(await contestedUids(db))]);
  const changed = afterSeq === undefined ? sql`` : sql`AND ${await changedOrDue(db, afterSeq)}`;
  const chosen = uids
    ? sql`AND problem.uid IN (SELECT value FROM json_each(${JSON.stringify(uids)}))`
    : sql``;

  // SQLite builds the JSON: at 10,000 problems, Prisma's row mapping costs more than the query.
  const [row] = await db.$queryRaw<{ json: string }[]>(sql`
    SELECT json_group_array(json_object(
      'id', problem.number,
      'parentId', parent.number,
      'title', problem.title,
      'state', problem.state,
      'roundState', problem.roundState,
      'nextStep', problem.nextStep,
      'contested', json(iif(problem.uid IN (SELECT value FROM json_each(${contested})), 'true', 'false')),
      'working', json(iif(problem.uid IN (
        SELECT problemUid FROM Lease CROSS JOIN JobProblem USING (jobUid)), 'true', 'false')),
      'openDisagreements', problem.openDisagreements,
      'toSettle', problem.toSettle,
      'hasPlan', json(iif(EXISTS (
        SELECT 1 FROM Analysis WHERE problemUid = problem.uid AND outputUid IS NULL
          AND json_type(body, '$.plan') IS NOT NULL), 'true', 'false')),
      'dueSince', due.returnsOn,
      'updatedAt', problem.updatedAt
    ) ORDER BY problem.number) AS json
    FROM Problem problem LEFT JOIN Problem parent ON parent.uid = problem.parentUid
    LEFT JOIN ProblemMemory due ON due.problemUid = problem.uid AND due.returnsOn <= ${today()}
    WHERE iif(${deleted}, problem.deletedWith = problem.uid, problem.deletedWith IS NULL)
    ${changed} ${chosen}`);

  return fromJson<Omit<ProblemSummary, 'needsYou' | 'watched'>[]>(row?.json ?? '[]').map(
    (summary) => {
      const nextStep = inPlaceOf(summary.nextStep, summary.contested);
      const goesOn = summary.working || putOff?.has(summary.id);
      // In place: at 10,000 problems, copying each takes half as long as the query.
      return Object.assign(summary, {
        nextStep,
        needsYou: !goesOn && (needsThePerson(nextStep) || summary.dueSince !== null),
        watched: problemTags.has(summary.state, 'watched'),
      });
    },
  );
}

/**
 * Keeps a copy of the list current at a cost that follows the change, not the size of the ledger.
 * The cursor is the log's running hash with its place, so one from a replaced ledger is not taken.
 * Nor is one from before a redaction.
 */
export async function listChanges(
  db: Rows,
  lastRedaction: string,
  after?: string | null,
  putOff?: Set<number>,
): Promise<ListChanges> {
  const select = { seq: true, chain: true } as const;
  const head = await db.event.findFirst({ select, orderBy: { seq: 'desc' } });
  const cursor = head && `${head.seq}:${head.chain}:${lastRedaction}`;

  const [seq, chain, redaction = ''] = after?.split(':') ?? [];
  const known =
    after &&
    redaction === lastRedaction &&
    (await db.event.findFirst({ select, where: { seq: Number(seq), chain } }));
  if (!known)
    return { cursor, complete: true, problems: await listProblems(db, { putOff }), deletedIds: [] };

  const deleted = await db.$queryRaw<{ number: number }[]>(sql`
    SELECT number FROM Problem problem
    WHERE deletedWith IS NOT NULL AND problem.uid IN (${uidsChangedAfter(known.seq)})`);

  return {
    cursor,
    complete: false,
    problems: await listProblems(db, { afterSeq: known.seq, putOff }),
    deletedIds: deleted.map(({ number }) => number),
  };
}

/**
 * A job, a plan to go on after a usage limit, and a conflict with a parent or a rival successor,
 * come and go with no event of the problem's own.
 */
async function changedOrDue(db: Rows, seq: number): Promise<Sql> {
  const heirs = JSON.stringify((await heirsIn(db)).flatMap(({ all }) => all));
  return sql`problem.uid IN (
    ${uidsChangedAfter(seq)}
    UNION SELECT problemUid FROM JobProblem WHERE jobUid IN (
      SELECT substr(stream, ${streamOf('job', '').length + 1}) FROM Event WHERE seq > ${seq})
    UNION SELECT problemUid FROM QueuePause CROSS JOIN Run ON Run.uid = runUid
      CROSS JOIN JobProblem USING (jobUid)
    UNION SELECT value FROM json_each(${heirs})
    UNION SELECT problemUid FROM ProblemMemory WHERE revisitsUid IN (${uidsChangedAfter(seq)})
    UNION SELECT uid FROM Problem WHERE parentUid IN (
      ${uidsChangedAfter(seq)} AND +type IN ('problem.deleted', 'problem.restored'))
    UNION SELECT problemUid FROM ProblemMemory WHERE returnsOn <= ${today()})`;
}

function uidsChangedAfter(seq: number): Sql {
  const prefix = streamOfProblem({ uid: '' });
  return sql`SELECT substr(stream, ${prefix.length + 1}) FROM Event WHERE seq > ${seq}`;
}
