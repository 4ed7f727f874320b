import type { Project } from '@/server/config/project';
import { readSettings } from '@/server/config/settings';
import { isHolding } from '@/server/jobs/holds';
import type { Stage } from '@/server/jobs/types';
import { runnablesOf, type Runnable } from '@/server/rounds/accounts';
import type { Rows } from '@/server/store/rows';
import { isLeftToDo, limitedRunOf } from './limited-run';
import { planOf, standingPlan } from './plan';
import { standInsFor } from './stand-ins';

export interface LimitView {
  runId: string;
  jobId: string;
  problem: { id: number; title: string };
  agent: string;
  stage: Stage;
  reason: string;
  since: string;
  /** Null unless the tool named it. */
  endsAt: string | null;
  /** The agents whose runs wait for it. */
  holds: Pick<Runnable, 'name' | 'role'>[];
  /** Its work is still wanted, and its job has ended, so the person can choose how to go on. */
  canGoOn: boolean;
  standIns: string[];
  /** It goes on at `endsAt`. */
  isPlanned: boolean;
  /** Why it did not, or will not, go on at that time. */
  refusal: { cause: string; fix: string } | null;
}

/** The limits that hold an agent or have left work undone, oldest first. */
export async function listLimits(db: Rows, project: Project): Promise<LimitView[]> {
  const views: LimitView[] = [];

  for (const pause of await db.queuePause.findMany({ orderBy: { since: 'asc' } })) {
    const limited = await limitedRunOf(db, pause);
    if (!limited) continue;

    const { run, job, problem } = limited;
    const canGoOn = await isLeftToDo(db, limited);
    if (!canGoOn && !isHolding(pause)) continue;

    const plan = await standingPlan(db, project, limited);
    const settings = readSettings(project);
    views.push({
      runId: run.uid,
      jobId: job.uid,
      problem: { id: problem.number, title: problem.title },
      agent: run.agent,
      stage: run.stage,
      reason: pause.reason,
      since: pause.since,
      endsAt: pause.endsAt,
      holds: runnablesOf(settings)
        .filter(({ account }) => isHolding(pause) && account === pause.account)
        .map(({ name, role }) => ({ name, role })),
      canGoOn,
      standIns: canGoOn ? await standInsFor(db, settings, limited) : [],
      isPlanned: canGoOn && plan?.state === 'planned',
      refusal: canGoOn && plan?.state === 'refused' ? { cause: plan.cause, fix: plan.fix } : null,
    });
  }
  return views;
}

/** The ids of the problems whose stopped work will all go on by itself. They need nobody meanwhile. */
export async function putOffProblems(db: Rows, project: Project): Promise<Set<number>> {
  const chosen = await db.queuePause.findMany({ where: { plan: { not: null } } });
  if (!chosen.some((pause) => planOf(pause)?.state === 'planned')) return new Set();

  const stopped = (await listLimits(db, project)).filter(({ canGoOn }) => canGoOn);
  const ids = new Set(stopped.map(({ problem }) => problem.id));
  for (const { problem, isPlanned } of stopped) if (!isPlanned) ids.delete(problem.id);
  return ids;
}
