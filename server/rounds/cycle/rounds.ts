import { gaveNoVerdict, unansweredQuestions } from '@/machines/round/board';
import { roundChart, type RoundState } from '@/machines/round/chart';
import { boardMoved, nextCycleMove, reviewersDue } from '@/machines/round/cycle';
import type { Agent } from '@/server/agents/types';
import { roundStateOf } from '@/server/debate/dossier';
import { analysisRecorded, cyclePaused } from '@/server/debate/events';
import { jobAwaitedAnswers, jobCapReached, jobRoundBegan } from '@/server/jobs/events';
import { failureOf } from '@/server/jobs/failure';
import type { RunningJob } from '@/server/jobs/types';
import { usageOfJobs } from '@/server/jobs/usage';
import { streamOfProblem } from '@/server/problems/find';
import { streamOf } from '@/server/store/event';
import { replay } from '@/server/store/snapshots';
import type { FlowCaller } from '../caller';
import { endTurn } from '../end-turn';
import { beginTurn, takeTurn, type Turn } from '../primary';
import { runReviewer } from '../run-reviewer';

export interface Cycle {
  turn: Turn;
  runners: Agent[];
  rounds: number;
  /** As the person named it, to be resolved again if the rounds wait and resume. */
  model?: string;
  /** Set when earlier jobs began these rounds. Unless `beforeReviews`, a round's reviews are in. */
  resumed?: { roundsDone: number; jobs: string[]; beforeReviews?: boolean };
}

/** Reviews and analyses by turns. Resolves to why it ended: "Paused: …", "Stopped: …" or "Done: …". */
export async function runRounds(
  caller: FlowCaller,
  job: RunningJob,
  cycle: Cycle,
): Promise<string> {
  const { turn, rounds, resumed } = cycle;
  const state = (): Promise<RoundState> =>
    caller.store.read((db) => roundStateOf(db, turn.problem));
  let done = resumed?.roundsDone ?? 0;
  const afterReviews = resumed !== undefined && !resumed.beforeReviews;

  if (!afterReviews && nextCycleMove(await state()) === 'analyse') {
    await beginRound(caller, job, { round: 0, rounds });
    await analyse(caller, job, turn, 'Analysing');
  }
  if (afterReviews) await beginRound(caller, job, { round: done + 1, rounds });

  for (let reviewsAreIn = afterReviews; ; reviewsAreIn = false) {
    const label = `Round ${done + 1} of ${rounds}`;

    if (!reviewsAreIn) {
      const move = nextCycleMove(await state());
      if (move === 'needsAnswers') return awaitAnswers(caller, job, cycle, done);
      if (move === 'needsPlacing') return 'Stopped: unclear passages wait for you to place them.';
      if (move === 'nothingToReview') return 'Stopped: every point is settled.';
      if (done >= rounds) return `Done: ${rounds} of ${rounds} rounds.`;

      await beginRound(caller, job, { round: done + 1, rounds });
      const stop =
        (await capReached(caller, job, cycle)) ?? (await review(caller, job, cycle, done, label));
      if (stop) return stop;
    }

    const { unconsumed } = (await state()).context;
    if (unconsumed.every(({ kind }) => kind === 'aside')) return 'Stopped: no reply is new.';
    const stop = await capReached(caller, job, cycle);
    if (stop) return stop;

    await analyse(caller, job, turn, `${label}: processing replies`);
    done += 1;
    if (!(await lastRoundMovedBoard(caller, turn)))
      return 'Stopped: the board did not move in the last round.';
  }
}

async function beginRound(
  { store }: FlowCaller,
  job: RunningJob,
  data: { round: number; rounds: number },
): Promise<void> {
  const stream = streamOf('job', job.uid);
  await store.write(job.origin, (tx) => tx.append(jobRoundBegan, { stream, data }));
}

/** Records where the rounds had got to, so that they can go on if the questions lapse. */
async function awaitAnswers(
  { store }: FlowCaller,
  job: RunningJob,
  { turn, rounds, model, resumed }: Cycle,
  roundsDone: number,
): Promise<string> {
  await store.write(job.origin, async (tx) => {
    const { context } = await roundStateOf(tx.db, turn.problem);
    const analysis = context.analyses.at(-1);
    if (!analysis || roundsDone >= rounds) return;

    const jobs = [...(resumed?.jobs ?? []), job.uid];
    await tx.append(jobAwaitedAnswers, {
      stream: streamOf('job', job.uid),
      data: { analysis, questions: unansweredQuestions(context), rounds, roundsDone, jobs },
      local: { model },
    });
  });
  return 'Paused: the primary has questions for you.';
}

async function analyse(
  caller: FlowCaller,
  job: RunningJob,
  turn: Turn,
  phase: string,
): Promise<void> {
  job.signal.throwIfAborted();
  job.setPhase(phase);
  await caller.store.write(job.origin, (tx) => beginTurn(tx, job, turn));
  await takeTurn(caller, job, turn);
  await caller.store.write(job.origin, (tx) => endTurn(tx, job));
}

/** Runs the reviewers side by side. Returns the reason to pause, if someone has not replied. */
async function review(
  caller: FlowCaller,
  job: RunningJob,
  { turn: { problem, settings }, runners, rounds, model, resumed }: Cycle,
  roundsDone: number,
  label: string,
): Promise<string | null> {
  job.signal.throwIfAborted();
  job.setPhase(`${label}: reviewing`);
  const due = reviewersDue((await caller.store.read((db) => roundStateOf(db, problem))).context);
  const failures: string[] = [];

  // Every run is waited for, so that one fault cannot cost another reviewer's paid reply.
  const results = await Promise.allSettled(
    runners
      .filter(({ name }) => due.includes(name))
      .map(async (agent) => {
        const run = await runReviewer(caller, job, { problemId: problem.number, agent, settings });
        if (run.failure) failures.push(`${agent.name} failed: ${failureOf(run).message}`);
      }),
  );
  job.signal.throwIfAborted();
  for (const result of results) if (result.status === 'rejected') throw result.reason;

  return caller.store.write(job.origin, async (tx) => {
    const { context } = await roundStateOf(tx.db, problem);
    const missing = reviewersDue(context);
    if (missing.length === 0) return null;

    const empty = context.reviewers
      .filter((reviewer) => gaveNoVerdict(context, reviewer))
      .map(({ name }) => `The reply of ${name} had no verdict.`);

    await tx.append(cyclePaused, {
      stream: streamOfProblem(problem),
      data: { rounds, roundsDone, jobs: [...(resumed?.jobs ?? []), job.uid] },
      local: { model },
    });
    return [`Paused: waiting for ${missing.join(' and ')}.`, ...failures, ...empty].join(' ');
  });
}

async function capReached(
  { store }: FlowCaller,
  job: RunningJob,
  { turn, resumed }: Cycle,
): Promise<string | null> {
  const { cycle_max_cost_usd: maxCost, cycle_max_tokens: maxTokens } = turn.settings;
  if (maxCost === null && maxTokens === null) return null;

  const usage = await store.read((db) => usageOfJobs(db, [...(resumed?.jobs ?? []), job.uid]));
  const cost = usage.costUsd ?? 0;
  const tokens = (usage.inputTokens ?? 0) + (usage.outputTokens ?? 0);

  const record = (
    setting: 'cycle_max_cost_usd' | 'cycle_max_tokens',
    cap: number,
    used: number,
  ): Promise<unknown> =>
    store.write(job.origin, (tx) =>
      tx.append(jobCapReached, { stream: streamOf('job', job.uid), data: { setting, cap, used } }),
    );

  if (maxCost !== null && cost >= maxCost) {
    await record('cycle_max_cost_usd', maxCost, cost);
    return `Stopped: the reported cost, $${cost.toFixed(2)}, reached the cap of $${maxCost}.`;
  }
  if (maxTokens !== null && tokens >= maxTokens) {
    await record('cycle_max_tokens', maxTokens, tokens);
    return `Stopped: the ${tokens} reported tokens reached the cap of ${maxTokens}.`;
  }
  return null;
}

async function lastRoundMovedBoard({ store }: FlowCaller, { problem }: Turn): Promise<boolean> {
  const history = await store.read((db) => replay(db, roundChart, streamOfProblem(problem)));
  const before = history.filter(({ event }) => event.type === analysisRecorded.type).at(-2);
  const after = history.at(-1);
  return !before || !after || boardMoved(before.state.context, after.state.context);
}
