import { LedgerError } from '@/server/errors';
import { notFound, streamsWithJobs } from '@/server/problems/find';
import type { Db } from '@/server/store/db';
import { streamOf } from '@/server/store/event';
import type { Scope } from './source';

export interface Subject {
  problemId?: number;
  jobId?: string;
}

/** A deleted problem still has its trail. */
export async function scopeOf(db: Db, { problemId, jobId }: Subject): Promise<Scope | null> {
  if (jobId !== undefined) {
    const job = await db.job.findUnique({ where: { uid: jobId } });
    if (!job) {
      throw new LedgerError('not_found', `There is no job ${jobId}.`, 'Check the list of jobs.');
    }
    return { problemUid: null, streams: [streamOf('job', job.uid)] };
  }
  if (problemId === undefined) return null;

  const problem = await db.problem.findUnique({ where: { number: problemId } });
  if (!problem) throw notFound('problem', problemId);

  return { problemUid: problem.uid, streams: await streamsWithJobs(db, problem) };
}
