import type { CycleState } from '@/machines/cycle/chart';
import type { StopReason } from '@/machines/cycle/context';
import { reviewersDue } from '@/machines/cycle/situation';
import { gaveNoVerdict } from '@/machines/round/board';
import type { Settings } from '@/server/config/settings';
import { roundStateOf } from '@/server/debate/dossier';
import { jobCapReached } from '@/server/jobs/events';
import type { RunningJob } from '@/server/jobs/types';
import { usageOfJobs } from '@/server/jobs/usage';
import type { Rows } from '@/server/store/rows';
import { streamOf } from '@/server/store/event';
import type { Cycle } from './plan';

interface Cap {
  setting: 'cycle_max_cost_usd' | 'cycle_max_tokens';
  cap: number;
  used: number;
}

const STOPS: Record<Exclude<StopReason, 'done'>, string> = {
  settled: 'Stopped: every point is settled.',
  unclear: 'Stopped: unclear passages wait for you to place them.',
  questions: 'Paused: the primary has questions for you.',
  noNews: 'Stopped: no reply is new.',
  stalled: 'Stopped: the board did not move in the last round.',
  cap: 'Stopped: the cap was reached.',
  proposed: 'Done: the proposals are in.',
  finalised: 'Done: the final proposal is written.',
  needed: 'Stopped: the next step is yours.',
  moreInput: 'Stopped: more was added while the primary worked.',
  released: 'Stopped: you ended the wait.',
  overtaken: 'Stopped: the debate went on without these rounds.',
};

/** Puts into words why the rounds came to rest: "Paused: …", "Stopped: …" or "Done: …". */
export async function outcomeOf(
  job: RunningJob,
  cycle: Cycle,
  state: CycleState,
  failures: string[],
): Promise<string> {
  const [reason, ...details] = [await reasonsFor(job, cycle, state)].flat();
  return [reason, ...failures, ...details].join(' ');
}

async function reasonsFor(
  { uid, store, origin }: RunningJob,
  { problem, settings }: Cycle,
  { value, context: { stop, rounds, jobs } }: CycleState,
): Promise<string | string[]> {
  if (value === 'awaitingAnswers') return STOPS.questions;
  if (stop === 'done') return `Done: ${rounds} of ${rounds} rounds.`;

  if (value === 'awaitingReplies') {
    const { context } = await store.read((db) => roundStateOf(db, problem));
    const empty = context.reviewers
      .filter((reviewer) => gaveNoVerdict(context, reviewer))
      .map(({ name }) => `The reply of ${name} had no verdict.`);
    const missing = reviewersDue(context).join(' and ') || 'a reply';
    return [`Paused: waiting for ${missing}.`, ...empty];
  }

  const data = stop === 'cap' && (await store.read((db) => capReached(db, settings, jobs)));
  if (!data) return STOPS[stop ?? 'overtaken'];

  await store.write(origin, (tx) =>
    tx.append(jobCapReached, { stream: streamOf('job', uid), data }),
  );
  return data.setting === 'cycle_max_cost_usd'
    ? `Stopped: the reported cost, $${data.used.toFixed(2)}, reached the cap of $${data.cap}.`
    : `Stopped: the ${data.used} reported tokens reached the cap of ${data.cap}.`;
}

export async function capReached(
  db: Rows,
  settings: Settings,
  jobs: string[],
): Promise<Cap | null> {
  const { cycle_max_cost_usd: maxCost, cycle_max_tokens: maxTokens } = settings;
  if (maxCost === null && maxTokens === null) return null;

  const usage = await usageOfJobs(db, jobs);
  const caps: Cap[] = [
    { setting: 'cycle_max_cost_usd', cap: maxCost ?? Infinity, used: usage.costUsd ?? 0 },
    {
      setting: 'cycle_max_tokens',
      cap: maxTokens ?? Infinity,
      used: (usage.inputTokens ?? 0) + (usage.outputTokens ?? 0),
    },
  ];
  return caps.find(({ cap, used }) => used >= cap) ?? null;
}
