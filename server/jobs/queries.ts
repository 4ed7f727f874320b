import { sameName } from '@/server/config/reviewer-names';
import { LedgerError } from '@/server/errors';
import type { Db } from '@/server/store/db';
import type { Rows } from '@/server/store/rows';
import { overlap, realFolder } from '@/server/folders';
import { summarise, type JobSummary } from './job-views';
import { findRuns, type RunView } from './run-views';

export interface JobFilter {
  problemUid?: string;
  /** True for the jobs that a process here is carrying out, false for all others. */
  active?: boolean;
  limit?: number;
}

/** Newest first. */
export async function listJobs(
  db: Rows,
  { problemUid, active, limit }: JobFilter,
): Promise<JobSummary[]> {
  const leased = (await db.lease.findMany()).map((lease) => lease.jobUid);
  if (active && leased.length === 0) return [];

  const onProblem = problemUid === undefined ? undefined : await jobUidsOn(db, problemUid);
  const among = active ? leased.filter((uid) => onProblem?.includes(uid) ?? true) : onProblem;

  const jobs = await db.job.findMany({
    where: { uid: { in: among, ...(active === false && { notIn: leased }) } },
    orderBy: [{ queuedAt: 'desc' }, { uid: 'asc' }],
    take: limit,
  });
  return summarise(db, jobs);
}

export function activeJobsOn(db: Rows, problemUid: string): Promise<JobSummary[]> {
  return listJobs(db, { problemUid, active: true });
}

export function jobsOn(db: Rows, problemUid: string, limit: number): Promise<JobSummary[]> {
  return listJobs(db, { problemUid, limit });
}

/** Oldest first. */
export async function runsOn(db: Rows, problemUid: string): Promise<RunView[]> {
  return findRuns(db, { jobUid: { in: await jobUidsOn(db, problemUid) } });
}

async function jobUidsOn(db: Rows, problemUid: string): Promise<string[]> {
  const links = await db.jobProblem.findMany({ where: { problemUid } });
  return links.map((link) => link.jobUid);
}

/** With `reviewer`, the reviews of other reviewers are no obstacle. Nor are those that it `follows`. */
export async function requireNoJobOn(
  db: Rows,
  problemUid: string,
  reviewer?: string,
  follows: string[] = [],
): Promise<void> {
  const mayRunBeside = (job: JobSummary): boolean =>
    reviewer !== undefined &&
    job.kind === 'review' &&
    job.reviewer !== null &&
    (!sameName(job.reviewer, reviewer) || follows.includes(job.id));

  const rival = (await activeJobsOn(db, problemUid)).find((job) => !mayRunBeside(job));
  if (!rival) return;

  const problem = await db.problem.findUnique({ where: { uid: problemUid } });
  const subject = problem ? `Problem #${problem.number}` : 'The problem';
  const work = rival.reviewer ? `${rival.kind} by ${rival.reviewer}` : rival.kind;
  throw busy(`${subject} is busy with job ${rival.id} (${work}).`);
}

/** Refuses while a job may write in, above or below the folder. */
export async function requireFolderFree(db: Rows, folder: string): Promise<void> {
  const wanted = realFolder(folder);
  const leases = await db.lease.findMany();
  const rival = leases.find(({ writesIn }) => writesIn !== null && overlap(writesIn, wanted));
  if (rival) throw busy(`Job ${rival.jobUid} is changing files in ${rival.writesIn}.`);
}

export async function problemUidOf(db: Db, problemId: number): Promise<string> {
  const problem = await db.problem.findUnique({
    where: { number: problemId },
    select: { uid: true },
  });
  if (problem) return problem.uid;

  throw new LedgerError(
    'not_found',
    `There is no problem #${problemId}.`,
    'Check the number against the list of problems.',
  );
}

function busy(cause: string): LedgerError {
  return new LedgerError('busy', cause, 'Wait for that job to end, or cancel it.');
}
