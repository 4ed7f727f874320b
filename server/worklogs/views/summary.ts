import { requireProblem } from '@/server/problems/find';
import type { WorkLog } from '@/server/store/generated/client';
import type { Rows } from '@/server/store/rows';
import { clipped } from '@/server/wording';
import type { Ending } from '../events';

const LONGEST_SCOPE = 300;

export interface LogSummary {
  slug: string;
  scope: string;
  /** Null if it belongs to none, or to one that was deleted. */
  problem: { id: number; title: string } | null;
  updatedAt: string;
  entries: number;
  keys: number;
  ending: Ending | null;
  successor: string | null;
}

export interface LogsQuery {
  problemId?: number;
  offset: number;
  limit: number;
}

/** Open logs first, and the latest written first. */
export async function listLogs(
  db: Rows,
  { problemId, offset, limit }: LogsQuery,
): Promise<{ logs: LogSummary[]; total: number }> {
  const where = problemId ? { problemUid: (await requireProblem(db, problemId)).uid } : {};
  const rows = await db.$queryRaw<WorkLog[]>`
    SELECT * FROM WorkLog
    WHERE ${where.problemUid ?? null} IS NULL OR problemUid = ${where.problemUid ?? null}
    ORDER BY ending IS NOT NULL, updatedAt DESC, uid
    LIMIT ${limit} OFFSET ${offset}`;

  const logs: LogSummary[] = [];
  for (const log of rows) logs.push(await summaryOf(db, log));
  return { logs, total: await db.workLog.count({ where }) };
}

export async function summaryOf(db: Rows, log: WorkLog): Promise<LogSummary> {
  const problem = log.problemUid
    ? await db.problem.findFirst({
        where: { uid: log.problemUid, deletedWith: null },
        select: { number: true, title: true },
      })
    : null;

  return {
    slug: log.slug,
    scope: clipped(log.scope, LONGEST_SCOPE),
    problem: problem && { id: problem.number, title: problem.title },
    updatedAt: log.updatedAt,
    entries: log.entries,
    keys: log.keys,
    ending: log.ending as Ending | null,
    successor: log.successor && clipped(log.successor, LONGEST_SCOPE),
  };
}
