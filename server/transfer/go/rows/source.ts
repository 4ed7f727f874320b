import type { Dossier } from '@/server/debate/dossier';
import { runsOn } from '@/server/jobs/queries';
import type { RunView } from '@/server/jobs/run-views';
import { streamOfProblem } from '@/server/problems/find';
import { OLDEST_FIRST } from '@/server/problems/record';
import type { Db } from '@/server/store/db';
import type { LoggedEvent } from '@/server/store/event';
import type * as rows from '@/server/store/generated/client';
import { FOLD_ORDER, toLoggedEvent } from '@/server/store/log';
import { goTime } from '../tables';

/** A contribution, before its columns are spelled the Go program's way. */
export interface Contribution {
  row: { number: number; createdAt: string };
  kind: string;
  author: string;
  body: string;
  meta?: object;
}

/** A dossier, with the history and the long texts that the Go program's tables also hold. */
export interface RowSource extends Dossier {
  /** Applied events, in fold order. */
  events: LoggedEvent[];
  textOf: (eventId: string, name: string) => string;
  /** The number of an alternative, even a deleted one, of an answer, or of an analysis. */
  numberOf: (uid: string | null) => number | null;
  everyAnswer: rows.Answer[];
  outputs: rows.Output[];
  selections: rows.Selection[];
  approvals: rows.Approval[];
  sendings: rows.Sending[];
  runs: RunView[];
  highestContribution: number;
}

export async function loadRowSource(db: Db, dossier: Dossier): Promise<RowSource> {
  const own = { where: { problemUid: dossier.problem.uid }, orderBy: OLDEST_FIRST };
  const eventRows = await db.event.findMany({
    where: { stream: streamOfProblem(dossier.problem), applied: true },
    orderBy: FOLD_ORDER,
    include: {
      texts: { where: { name: { in: ['output', 'handoff', 'body', 'report', 'title'] } } },
    },
  });
  const events = new Map(eventRows.map((row) => [row.id, toLoggedEvent(row)]));

  const everyAnswer = (await db.answer.findMany(own)).filter(({ withdrawn }) => !withdrawn);
  const numbered = [...(await db.alternative.findMany(own)), ...everyAnswer, ...dossier.analyses];
  const numbers = new Map(numbered.map(({ uid, number }) => [uid, number]));
  const highest = await db.numbering.findFirst({
    where: { kind: 'contribution' },
    orderBy: { number: 'desc' },
  });

  return {
    ...dossier,
    events: [...events.values()],
    textOf: (eventId, name) => events.get(eventId)?.texts[name] ?? '',
    numberOf: (uid) => numbers.get(uid ?? '') ?? null,
    everyAnswer,
    outputs: await db.output.findMany(own),
    selections: await db.selection.findMany(own),
    approvals: await db.approval.findMany(own),
    sendings: await db.sending.findMany({ ...own, where: { ...own.where, overtaken: false } }),
    runs: await runsOn(db, dossier.problem.uid),
    highestContribution: highest?.number ?? 0,
  };
}

/** The columns with which every Go row of a problem starts. */
export function rowStart(
  { problem }: Pick<Dossier, 'problem'>,
  { number, createdAt }: { number: number; createdAt: string },
): { id: number; problem_id: number; created_at: string } {
  return { id: number, problem_id: problem.number, created_at: goTime(createdAt) };
}

export function byId<Row extends { id: number }>(all: Row[]): Row[] {
  return all.toSorted((a, b) => a.id - b.id);
}
