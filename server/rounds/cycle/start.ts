import { reviewersOf } from '@/server/agents/setup/participants';
import { resolvePrimary, resolveReviewer } from '@/server/agents/setup/resolve';
import { readSettings } from '@/server/config/settings';
import { shownCommand } from '@/server/config/shown-command';
import { loadDossier } from '@/server/debate/dossier';
import { reviewerViews } from '@/server/debate/views/reviewers';
import { LedgerError } from '@/server/errors';
import type { JobCaller } from '@/server/jobs/caller';
import { requireProblem, streamOfProblem } from '@/server/problems/find';
import { localFactsOf } from '@/server/store/log';
import type { Transaction } from '@/server/store/store';
import { cycleReleased } from './events';
import type { Cycle } from './job';
import { cycleStateOf } from './projection';

export async function startCycle(
  caller: JobCaller,
  { problemId, rounds, model }: { problemId: number; rounds?: number; model?: string },
): Promise<{ jobId: string }> {
  const plan = await planCycle(caller, problemId, model);
  if (plan.runners.length === 0) throw noRunner(caller);

  return queue(caller, {
    ...plan,
    opening: { rounds: rounds ?? (plan.turn.settings.cycle_rounds || 1) },
  });
}

/** Goes on with rounds that wait or were cut short. Asked to, it goes on without whoever is missing. */
export async function resumeCycle(
  caller: JobCaller,
  { problemId, unasked = false }: { problemId: number; unasked?: boolean },
): Promise<{ jobId: string }> {
  const facts = await caller.store.read(async (db) => {
    const { context } = await cycleStateOf(db, await requireProblem(db, problemId));
    return localFactsOf<{ model?: string }>(db, context.eventId);
  });
  return queue(caller, {
    ...(await planCycle(caller, problemId, facts?.model)),
    opening: { unasked },
  });
}

export async function stopWaiting(
  tx: Transaction,
  { problemId }: { problemId: number },
): Promise<void> {
  const problem = await requireProblem(tx.db, problemId);
  await tx.append(cycleReleased, { stream: streamOfProblem(problem), data: {} });
}

function queue({ jobs, origin }: JobCaller, input: Cycle): Promise<{ jobId: string }> {
  return jobs.start(origin, { kind: 'cycle', problems: [input.turn.problem.uid], input });
}

/** Fixes the agents and the settings for the whole job. */
async function planCycle(
  { project, store }: JobCaller,
  problemId: number,
  model: string | undefined,
): Promise<Omit<Cycle, 'opening'>> {
  const settings = readSettings(project);
  const dossier = await store.read((db) => loadDossier(db, problemId));
  const agent = await resolvePrimary(project, 'analyse', model);

  const runners = await Promise.all(
    reviewerViews(dossier, settings)
      .filter(({ onPanel, runner }) => onPanel && runner === 'approved')
      .map(({ name }) => resolveReviewer(project, name)),
  );
  return { turn: { problem: dossier.problem, stage: 'analyse', agent, settings }, runners, model };
}

function noRunner({ project }: JobCaller): LedgerError {
  const unapproved = reviewersOf(readSettings(project)).some(
    ({ runner }) => runner === 'unapproved',
  );
  const command = unapproved ? ['approve-runners'] : ['set-runner', 'second-opinion', 'claude'];

  return new LedgerError(
    'not_configured',
    'Automatic rounds need a reviewer of this problem with an approved runner.',
    `Run \`${shownCommand(project, 'config', ...command)}\`, or review by copy and paste.`,
  );
}
