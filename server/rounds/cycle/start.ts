import { noCommandFor } from '@/server/agents/setup/missing';
import { primaryOf, reviewersOf } from '@/server/agents/setup/participants';
import { resolveAnalyst, resolveReviewer } from '@/server/agents/setup/resolve';
import { readSettings } from '@/server/config/settings';
import { shownCommand } from '@/server/config/shown-command';
import { loadDossier, type Dossier } from '@/server/debate/dossier';
import { reviewerViews } from '@/server/debate/views/reviewers';
import { LedgerError } from '@/server/errors';
import type { JobCaller } from '@/server/jobs/caller';
import { requireProblem, streamOfProblem } from '@/server/problems/find';
import { localFactsOf } from '@/server/store/log';
import type { Transaction } from '@/server/store/store';
import { proposersDue } from '../proposals';
import { dueOn } from './due';
import { cycleReleased } from './events';
import type { Cycle } from './plan';
import { cycleStateOf } from './projection';

type Plan = Omit<Cycle, 'opening'>;

type Analyst = Pick<Cycle, 'model' | 'standIn'>;

interface Start extends Analyst {
  problemId: number;
  rounds?: number;
}

export async function startCycle(caller: JobCaller, start: Start): Promise<{ jobId: string }> {
  const { plan } = await planCycle(caller, start);
  if (!plan.primary) throw noCommandFor(caller.project, plan.settings);
  if (plan.runners.length === 0) throw noRunner(caller, 'Automatic rounds need');

  const rounds = roundsOf(start, plan);
  return queue(caller, { ...plan, opening: { rounds, until: 'rounds', proposes: false } });
}

/** Runs all that needs no person. With `propose`, it begins with a proposal from everyone. */
export async function go(
  caller: JobCaller,
  { propose = false, ...start }: Start & { propose?: boolean },
): Promise<{ jobId: string }> {
  const { plan, dossier } = await planCycle(caller, start);
  if (propose) requireProposers(caller, plan, dossier);

  const proposes = propose && proposersDue(dossier, plan.primary, plan.runners).length > 0;
  const due = await caller.store.readRows((db) =>
    dueOn(db, plan.settings, dossier.problem, dossier.round),
  );
  if (!proposes && due === null) {
    if (!plan.primary && !dossier.latest) throw noCommandFor(caller.project, plan.settings);
    throw new LedgerError(
      'refused',
      `Nothing on #${start.problemId} can be run without you.`,
      `See what it waits for: ${shownCommand(caller.project, 'status', String(start.problemId))}`,
    );
  }
  const rounds = roundsOf(start, plan);
  return queue(caller, { ...plan, opening: { rounds, until: 'needed', proposes } });
}

/** The primary and each reviewer with a runner answer the problem, side by side and blind. */
export async function startProposals(caller: JobCaller, start: Start): Promise<{ jobId: string }> {
  const { plan, dossier } = await planCycle(caller, start);
  requireProposers(caller, plan, dossier);

  if (proposersDue(dossier, plan.primary, plan.runners).length === 0) {
    throw new LedgerError(
      'refused',
      `Everyone has a proposal on #${start.problemId} already.`,
      'To have one written anew, delete it in the workspace first.',
    );
  }
  return queue(caller, { ...plan, opening: { rounds: 1, until: 'proposals', proposes: true } });
}

function requireProposers(
  caller: JobCaller,
  { runners }: Plan,
  { problem, state, round }: Dossier,
): void {
  if (runners.length === 0) throw noRunner(caller, 'Independent proposals need');
  if (state.value !== 'open') {
    const cause = `#${problem.number} is not open, so no round would start from proposals.`;
    throw new LedgerError('refused', cause, 'Reopen or revisit it first.');
  }
  if (round.context.isPlan) {
    const cause = `#${problem.number} has a plan, which is its proposal.`;
    throw new LedgerError('refused', cause, 'Challenge a revision, or make a new problem.');
  }
}

function roundsOf({ rounds }: Start, { settings }: Plan): number {
  return rounds ?? (settings.cycle_rounds || 1);
}

/** Goes on with rounds that wait or were cut short. Asked to, it goes on without whoever is missing. */
export async function resumeCycle(
  caller: JobCaller,
  {
    problemId,
    unasked = false,
    analyst,
  }: { problemId: number; unasked?: boolean; analyst?: Analyst },
): Promise<{ jobId: string }> {
  const facts = await caller.store.read(async (db) => {
    const { context } = await cycleStateOf(db, await requireProblem(db, problemId));
    return localFactsOf<Analyst>(db, context.eventId);
  });
  return queue(caller, {
    ...(await planCycle(caller, { problemId, ...(analyst ?? facts) })).plan,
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
  return jobs.start(origin, { kind: 'cycle', problems: [input.problem.uid], input });
}

/** Fixes the agents and the settings for the whole job. */
async function planCycle(
  { project, store }: JobCaller,
  { problemId, model, standIn }: Start,
): Promise<{ plan: Plan; dossier: Dossier }> {
  const settings = readSettings(project);
  const dossier = await store.read((db) => loadDossier(db, problemId));
  const canRun = primaryOf(settings)?.kind === 'command';
  const primary = canRun ? await resolveAnalyst(project, { model, standIn }) : null;

  const runners = await Promise.all(
    reviewerViews(dossier, settings)
      .filter(({ onPanel, runner }) => onPanel && runner === 'approved')
      .map(({ name }) => resolveReviewer(project, name)),
  );
  return {
    plan: { problem: dossier.problem, settings, primary, runners, model, standIn },
    dossier,
  };
}

function noRunner({ project }: JobCaller, whatNeeds: string): LedgerError {
  const unapproved = reviewersOf(readSettings(project)).some(
    ({ runner }) => runner === 'unapproved',
  );
  const command = unapproved ? ['approve-runners'] : ['set-runner', 'second-opinion', 'claude'];

  return new LedgerError(
    'not_configured',
    `${whatNeeds} a reviewer of this problem with an approved runner.`,
    `Run \`${shownCommand(project, 'config', ...command)}\`, or review by copy and paste.`,
  );
}
