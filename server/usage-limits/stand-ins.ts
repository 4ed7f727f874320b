import type { Settings } from '@/server/config/settings';
import { loadDossier } from '@/server/debate/dossier';
import { stoodIn } from '@/server/debate/stand-in';
import { handoffStateOf } from '@/server/debate/views/reviewers';
import { holdsInForce } from '@/server/jobs/holds';
import type { Stage } from '@/server/jobs/types';
import { runnablesOf, type Role } from '@/server/rounds/accounts';
import type { Rows } from '@/server/store/rows';
import type { LimitedRun } from './limited-run';

/** Nobody can stand in for a proposal, which is worth having because it is its author's own. */
const ROLES: Record<Stage, Role[]> = {
  propose: [],
  analyse: ['primary', 'reviewer'],
  finalise: ['primary', 'reviewer'],
  review: ['reviewer'],
  compare: ['reviewer'],
  implement: ['implementer'],
};

/** The agents that could do the run's work now, each under its own name. */
export async function standInsFor(
  db: Rows,
  settings: Settings,
  limited: LimitedRun,
): Promise<string[]> {
  const { run, pause } = limited;
  const held = [pause, ...(await holdsInForce(db))].map(({ account }) => account);
  const names = runnablesOf(settings)
    .filter(({ role, account }) => ROLES[run.stage].includes(role) && !held.includes(account))
    .map(({ name }) => name);

  const out = [run.agent, ...(await alreadyHeard(db, settings, limited, names))];
  return [...new Set(names)].filter((name) => !out.includes(name));
}

async function alreadyHeard(
  db: Rows,
  settings: Settings,
  { run, problem }: LimitedRun,
  names: string[],
): Promise<string[]> {
  if (run.stage === 'compare') {
    const where = { jobUid: run.jobUid, stage: run.stage, failure: null };
    return (await db.run.findMany({ where })).map(({ agent }) => agent);
  }
  if (run.stage !== 'review') return [];

  const dossier = await loadDossier(db, problem.number);
  return names.filter(
    (name) => handoffStateOf(dossier, name) === 'replied' || stoodIn(dossier, settings, name),
  );
}
