import type { JobStatus } from '@/machines/job/chart';
import type { JobKind } from '@/machines/job/events';
import { canCancelAndRevert } from '@/server/sending/batch';
import { viewJob } from '@/server/jobs/job-views';
import { requireProblem } from '@/server/problems/find';
import type { Db } from '@/server/store/db';
import { goCostLine, type GoCostLine } from './cost';
import { goCycleProgress, goJobResult } from './job-result';
import type { GoCycleProgress, GoJobResult } from './job-result';

export interface GoJob {
  id: string;
  kind: JobKind;
  problem_ids: number[];
  model: string;
  agent?: string;
  state: 'running' | 'done' | 'failed' | 'cancelled';
  elapsed_ms: number;
  output: string;
  error: string;
  fix?: string;
  can_revert: boolean;
  result: GoJobResult | null;
  progress: GoCycleProgress | null;
  cost?: GoCostLine;
}

const GO_STATE: Record<JobStatus, GoJob['state']> = {
  queued: 'running',
  running: 'running',
  cancelling: 'running',
  done: 'done',
  failed: 'failed',
  interrupted: 'failed',
  cancelled: 'cancelled',
};

const GO_KINDS: JobKind[] = ['analyse', 'review', 'cycle', 'finalise', 'implement'];

export async function goJob(db: Db, jobId: string): Promise<GoJob> {
  const job = await viewJob(db, jobId);
  const { id, kind, runs, error, usage } = job;
  const firstRun = runs.find(({ stage }) => kind !== 'cycle' || stage === 'analyse');

  return {
    id,
    kind,
    problem_ids: job.problems.map((problem) => problem.id),
    model: firstRun?.model ?? '',
    agent: job.reviewer ?? undefined,
    state: GO_STATE[job.state],
    elapsed_ms: (job.endedAt ? Date.parse(job.endedAt) : Date.now()) - Date.parse(job.queuedAt),
    output: job.output,
    error: error?.cause ?? '',
    fix: error?.fix || undefined,
    can_revert: await canCancelAndRevert(db, job),
    result: await goJobResult(db, job),
    progress: kind === 'cycle' ? await goCycleProgress(db, job) : null,
    cost: usage.runs > 0 ? goCostLine(usage) : undefined,
  };
}

/** Among the kinds that the Go program has, so a revert does not hide the job that it reverted. */
export async function newestGoJob(db: Db, problemId: number): Promise<GoJob | null> {
  const { uid: problemUid } = await requireProblem(db, problemId);
  const job = await db.job.findFirst({
    where: { kind: { in: GO_KINDS }, problems: { some: { problemUid } } },
    orderBy: { queuedAt: 'desc' },
  });
  return job && goJob(db, job.uid);
}
