import { loadDossier } from '@/server/debate/dossier';
import { handoffStateOf } from '@/server/debate/views/reviewers';
import { runsOn } from '@/server/jobs/queries';
import type { Stage } from '@/server/jobs/types';
import { streamOfProblem } from '@/server/problems/find';
import { cycleStateOf } from '@/server/rounds/cycle/projection';
import { fromJson } from '@/server/store/db';
import type { Origin } from '@/server/store/event';
import type { Job, Problem, QueuePause, Run } from '@/server/store/generated/client';
import type { Rows } from '@/server/store/rows';

/** What the person has chosen, and what has come of it. */
export type Plan =
  | { state: 'planned'; by: Origin }
  | { state: 'started'; jobId: string }
  | { state: 'refused'; cause: string; fix: string };

/** A run that met a usage limit. */
export interface LimitedRun {
  pause: QueuePause;
  plan: Plan | null;
  run: Run & { stage: Stage };
  job: Job;
  /** The first, if it served several. */
  problem: Problem;
}

/** After these the debate has gone on without the run. */
const MOVING_ON = [
  'analysis.recorded',
  'final.recorded',
  'problem.selected',
  'problem.deferred',
  'cycle.released',
];

export function planOf({ plan }: QueuePause): Plan | null {
  return plan === null ? null : fromJson<Plan>(plan);
}

/** Null if its run or its problem is not in the ledger. */
export async function limitedRunOf(db: Rows, pause: QueuePause): Promise<LimitedRun | null> {
  const run = await db.run.findUnique({ where: { uid: pause.runUid } });
  if (!run) return null;

  const { jobUid } = run;
  const job = await db.job.findUniqueOrThrow({ where: { uid: jobUid } });
  const link = await db.jobProblem.findFirst({ where: { jobUid, position: 0 } });
  const problem = link && (await db.problem.findUnique({ where: { uid: link.problemUid } }));
  return problem && { pause, plan: planOf(pause), run: run as LimitedRun['run'], job, problem };
}

/** Whether the work of the run is still wanted: nobody has done it since, or gone on without it. */
export async function isLeftToDo(
  db: Rows,
  { plan, run, job, problem }: LimitedRun,
): Promise<boolean> {
  if (plan?.state === 'started' || problem.deletedWith !== null) return false;

  const later = (await runsOn(db, problem.uid)).filter(
    ({ startedAt }) => startedAt > run.startedAt,
  );
  const wasRepeated = later.some(({ stage, agent }) => stage === run.stage && agent === run.agent);
  if (wasRepeated || later.some(({ stage }) => stage === 'implement')) return false;
  if (run.stage === 'implement' || run.stage === 'compare') return true;

  const { seq } = await db.event.findUniqueOrThrow({ where: { id: run.endEventId ?? '' } });
  const since = { stream: streamOfProblem(problem), seq: { gt: seq } };
  if ((await db.event.count({ where: { ...since, type: { in: MOVING_ON } } })) > 0) return false;

  if (run.stage === 'review') {
    const dossier = await loadDossier(db, problem.number);
    const isDone = dossier.round.context.reviewers.some(
      ({ name, doneThrough }) => name === run.agent && doneThrough === run.round,
    );
    return (
      !isDone &&
      dossier.latest?.round === run.round &&
      handoffStateOf(dossier, run.agent) !== 'replied'
    );
  }
  if (job.kind !== 'cycle') return true;

  const { value, context } = await cycleStateOf(db, problem);
  return value === 'halted' && context.jobs.at(-1) === job.uid;
}
