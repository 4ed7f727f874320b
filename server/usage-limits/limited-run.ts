import { loadDossier } from '@/server/debate/dossier';
import { handoffStateOf } from '@/server/debate/views/reviewers';
import { runsOn } from '@/server/jobs/queries';
import type { Stage } from '@/server/jobs/types';
import { streamOfProblem } from '@/server/problems/find';
import { cycleStateOf } from '@/server/rounds/cycle/projection';
import type { Job, Problem, QueuePause, Run } from '@/server/store/generated/client';
import type { Rows } from '@/server/store/rows';
import { planOf, type Plan } from './plan';

/** A run that met a usage limit. */
export interface LimitedRun {
  pause: QueuePause;
  plan: Plan | null;
  run: Run & { stage: Stage };
  job: Job;
  /** The first, if it served several. */
  problem: Problem;
  /** Those of all the problems that it served. */
  streams: string[];
}

const PAST_THE_DEBATE = [
  'analysis.recorded',
  'final.recorded',
  'problem.selected',
  'problem.deferred',
  'cycle.released',
];

const PAST_THE_SENDING = [
  'problem.selected',
  'problem.deferred',
  'problem.reopened',
  'problem.superseded',
  'problem.deleted',
  'problem.approved',
  'approval.amended',
  'approval.voided',
  'building.waived',
  'sending.started',
  'work.accepted',
];

/** After these the problem has gone on without a run of that stage. */
const MOVING_ON: Record<Stage, string[]> = {
  propose: PAST_THE_DEBATE,
  analyse: PAST_THE_DEBATE,
  review: PAST_THE_DEBATE,
  finalise: PAST_THE_DEBATE,
  implement: PAST_THE_SENDING,
  compare: [...PAST_THE_SENDING, 'sending.discarded', 'sending.reverted'],
};

/** Null if its run or its problem is not in the ledger. */
export async function limitedRunOf(db: Rows, pause: QueuePause): Promise<LimitedRun | null> {
  const run = await db.run.findUnique({ where: { uid: pause.runUid } });
  if (!run) return null;

  const { jobUid } = run;
  const job = await db.job.findUniqueOrThrow({ where: { uid: jobUid } });
  const links = await db.jobProblem.findMany({ where: { jobUid }, orderBy: { position: 'asc' } });
  const problem = await db.problem.findUnique({ where: { uid: links[0]?.problemUid ?? '' } });
  if (!problem) return null;

  const streams = links.map(({ problemUid: uid }) => streamOfProblem({ uid }));
  return { pause, plan: planOf(pause), run: run as LimitedRun['run'], job, problem, streams };
}

/** Whether the run's job is over, and nobody has done its work since, or gone on without it. */
export async function isLeftToDo(db: Rows, limited: LimitedRun): Promise<boolean> {
  const { plan, run, job, problem } = limited;
  if (job.endedAt === null || plan?.state === 'started' || problem.deletedWith !== null)
    return false;
  if (await hasMovedOn(db, limited)) return false;

  const later = (await runsOn(db, problem.uid)).filter(
    ({ startedAt }) => startedAt > run.startedAt,
  );
  const wasRepeated = later.some(({ stage, agent }) => stage === run.stage && agent === run.agent);
  if (wasRepeated || later.some(({ stage }) => stage === 'implement')) return false;
  if (run.stage === 'implement' || run.stage === 'compare') return true;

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

async function hasMovedOn(db: Rows, { run, streams }: LimitedRun): Promise<boolean> {
  const { seq } = await db.event.findUniqueOrThrow({ where: { id: run.endEventId ?? '' } });
  const type = { in: MOVING_ON[run.stage] };
  return (await db.event.count({ where: { stream: { in: streams }, seq: { gt: seq }, type } })) > 0;
}
