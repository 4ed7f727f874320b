import { groupBy } from '@/machines/group-by';
import type { JobStatus } from '@/machines/job/chart';
import type { JobKind } from '@/machines/job/events';
import { LedgerError, type ErrorCode } from '@/server/errors';
import type { Db } from '@/server/store/db';
import type { Job } from '@/server/store/generated/client';
import { textOf } from '@/server/store/log';
import type { Rows } from '@/server/store/rows';
import { findRuns, type RunView } from './run-views';
import { sumWholeRuns, type UsageTotal } from './usage';

/** A job as lists show it: without its long texts. */
export interface JobSummary {
  id: string;
  kind: JobKind;
  state: JobStatus;
  problems: { id: number; title: string }[];
  reviewer: string | null;
  keyless: boolean;
  /** What it is doing now; null once it has ended. */
  phase: string | null;
  /** How many of its runs are waiting for a slot, or for the queue to be resumed. */
  waitingRuns: number;
  /** How it went, when it is done and there is more to say. */
  outcome: string | null;
  /** Why it failed, was cancelled or was interrupted. */
  error: { code: ErrorCode; cause: string; fix: string } | null;
  queuedAt: string;
  startedAt: string | null;
  endedAt: string | null;
  runs: RunView[];
  usage: UsageTotal;
}

export interface JobView extends JobSummary {
  /** The end of its live output. */
  output: string;
  /** `partialAnswer` is what a run wrote that did not become a result; else it is empty. */
  runs: (RunView & { partialAnswer: string })[];
}

export async function viewJob(db: Db, jobId: string): Promise<JobView> {
  const [summary] = await summarise(db, await db.job.findMany({ where: { uid: jobId } }));
  if (!summary) throw noSuchJob(jobId);

  const runs: JobView['runs'] = [];
  for (const run of summary.runs) {
    const { endEventId } = await db.run.findUniqueOrThrow({ where: { uid: run.uid } });
    runs.push({ ...run, partialAnswer: endEventId ? await textOf(db, endEventId, 'answer') : '' });
  }

  const progress = await db.progress.findUnique({ where: { jobUid: jobId } });
  return { ...summary, runs, output: progress?.output ?? '' };
}

export function noSuchJob(jobId: string): LedgerError {
  return new LedgerError(
    'not_found',
    `There is no job ${jobId}.`,
    'Check the id against the list of jobs.',
  );
}

export async function summarise(db: Rows, jobs: Job[]): Promise<JobSummary[]> {
  if (jobs.length === 0) return [];

  const where = { jobUid: { in: jobs.map((job) => job.uid) } };
  const runs = groupBy(await findRuns(db, where), (run) => run.jobId);
  const problems = await problemsByJob(db, where.jobUid.in);
  const progress = await db.progress.findMany({
    where,
    select: { jobUid: true, phase: true, waitingRuns: true },
  });

  return jobs.map((job) => {
    const ownRuns = runs.get(job.uid) ?? [];
    const live = job.endedAt ? undefined : progress.find((row) => row.jobUid === job.uid);
    const code = job.errorCode as ErrorCode | null;

    return {
      id: job.uid,
      kind: job.kind as JobKind,
      state: job.state as JobStatus,
      problems: problems.get(job.uid) ?? [],
      reviewer: job.reviewer,
      keyless: job.keyless,
      phase: live?.phase ?? null,
      waitingRuns: live?.waitingRuns ?? 0,
      outcome: job.outcome,
      error: code && { code, cause: job.cause ?? '', fix: job.fix ?? '' },
      queuedAt: job.queuedAt,
      startedAt: job.startedAt,
      endedAt: job.endedAt,
      runs: ownRuns,
      usage: sumWholeRuns(ownRuns),
    };
  });
}

async function problemsByJob(
  db: Rows,
  jobUids: string[],
): Promise<Map<string, JobSummary['problems']>> {
  const links = await db.jobProblem.findMany({ where: { jobUid: { in: jobUids } } });
  const rows = await db.problem.findMany({
    where: { uid: { in: links.map((link) => link.problemUid) } },
    select: { uid: true, number: true, title: true },
  });
  const problems = new Map(rows.map(({ uid, number, title }) => [uid, { id: number, title }]));

  links.sort((a, b) => a.position - b.position);
  return new Map(
    [...groupBy(links, (link) => link.jobUid)].map(([jobUid, own]) => [
      jobUid,
      own.flatMap((link) => problems.get(link.problemUid) ?? []),
    ]),
  );
}
