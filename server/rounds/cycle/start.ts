import { reviewersOf } from '@/server/agents/setup/participants';
import { resolvePrimary, resolveReviewer } from '@/server/agents/setup/resolve';
import { readSettings } from '@/server/config/settings';
import { shownCommand } from '@/server/config/shown-command';
import { loadDossier, roundStateOf } from '@/server/debate/dossier';
import { cycleReleased } from '@/server/debate/events';
import { followSettings } from '@/server/debate/panel';
import { reviewerViews } from '@/server/debate/views/reviewers';
import { LedgerError } from '@/server/errors';
import { streamOfProblem } from '@/server/problems/find';
import type { FlowCaller } from '../caller';
import { runRounds, type Cycle } from './rounds';

export async function startCycle(
  caller: FlowCaller,
  { problemId, rounds, model }: { problemId: number; rounds?: number; model?: string },
): Promise<{ jobId: string }> {
  const cycle = await planCycle(caller, problemId, model);
  if (cycle.runners.length === 0) throw noRunner(caller);

  const { problem, settings } = cycle.turn;
  return caller.jobs.start(caller.origin, {
    kind: 'cycle',
    problems: [problem.uid],
    async onQueued(tx) {
      await followSettings(tx, settings, problemId);
      const { pausedCycle } = (await roundStateOf(tx.db, problem)).context;
      if (pausedCycle)
        await tx.append(cycleReleased, { stream: streamOfProblem(problem), data: {} });
    },
    work: (job) =>
      runRounds(caller, job, { ...cycle, rounds: rounds ?? (settings.cycle_rounds || 1) }),
  });
}

/** Fixes the agents and the settings for the whole job. */
export async function planCycle(
  { project, store }: FlowCaller,
  problemId: number,
  model: string | undefined,
): Promise<Omit<Cycle, 'rounds'>> {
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

function noRunner({ project }: FlowCaller): LedgerError {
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
