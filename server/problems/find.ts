import { problemChart, type ProblemState } from '@/machines/problem/chart';
import { LedgerError } from '@/server/errors';
import type { Db } from '@/server/store/db';
import { streamOf } from '@/server/store/event';
import type { Alternative, Problem } from '@/server/store/generated/client';
import type { Rows } from '@/server/store/rows';
import { loadState } from '@/server/store/snapshots';

export function streamOfProblem({ uid }: { uid: string }): string {
  return streamOf('problem', uid);
}

export function notFound(what: string, id: number): LedgerError {
  const fix = 'Check the number against the ones that the workspace shows.';
  return new LedgerError('not_found', `There is no ${what} #${id}.`, fix);
}

/** The live problem that people know by this number. */
export async function requireProblem(db: Rows, problemId: number): Promise<Problem> {
  const problem = await db.problem.findUnique({ where: { number: problemId } });
  if (!problem) throw notFound('problem', problemId);
  return requireLive(problem);
}

/** Tells a problem that can be restored from a number that was never given out. */
export async function isDeleted(db: Db, problemId: number): Promise<boolean> {
  return (await db.problem.count({ where: { number: problemId, deletedWith: { not: null } } })) > 0;
}

/** The live problem that a row belongs to. */
export async function problemOf(
  db: Rows,
  { problemUid }: { problemUid: string },
): Promise<Problem> {
  return requireLive(await db.problem.findUniqueOrThrow({ where: { uid: problemUid } }));
}

export async function requireAlternative(db: Db, alternativeId: number): Promise<Alternative> {
  const alternative = await db.alternative.findUnique({ where: { number: alternativeId } });
  if (!alternative) throw notFound('alternative', alternativeId);
  return alternative;
}

export function problemStateOf(db: Rows, problem: { uid: string }): Promise<ProblemState> {
  return loadState(db, problemChart, streamOfProblem(problem));
}

/** From the root down to the parent. */
export async function ancestorsOf(db: Rows, problem: Problem): Promise<Problem[]> {
  if (!problem.parentUid) return [];
  const parent = await db.problem.findUniqueOrThrow({ where: { uid: problem.parentUid } });
  return [...(await ancestorsOf(db, parent)), parent];
}

function requireLive(problem: Problem): Problem {
  if (problem.deletedWith === null) return problem;
  const message = `Problem #${problem.number} has been deleted.`;
  throw new LedgerError('not_found', message, 'Restore it to work on it again.');
}

/** A problem's own stream, and then those of its jobs. */
export async function streamsWithJobs(db: Db, problem: { uid: string }): Promise<string[]> {
  const jobs = await db.jobProblem.findMany({ where: { problemUid: problem.uid } });
  return [streamOfProblem(problem), ...jobs.map(({ jobUid }) => streamOf('job', jobUid))];
}
