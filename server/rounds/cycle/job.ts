import { cycleTags, type CycleState } from '@/machines/cycle/chart';
import type { CycleContext } from '@/machines/cycle/context';
import type { Situation } from '@/machines/cycle/events';
import { afterLastRound, boardMoved, reviewersDue, situationOf } from '@/machines/cycle/situation';
import { roundChart } from '@/machines/round/chart';
import { noCommandFor } from '@/server/agents/setup/missing';
import { roundStateOf } from '@/server/debate/dossier';
import { analysisRecorded, reviewerSkipped, type PrimaryStage } from '@/server/debate/events';
import { followSettings } from '@/server/debate/panel';
import { jobRoundBegan } from '@/server/jobs/events';
import type { JobHandler, JobRef, RunningJob } from '@/server/jobs/types';
import { streamOfProblem } from '@/server/problems/find';
import type { Db } from '@/server/store/db';
import { streamOf } from '@/server/store/event';
import type { Rows } from '@/server/store/rows';
import { replay } from '@/server/store/snapshots';
import type { RowsTransaction, Transaction } from '@/server/store/store';
import { beginTurn, endTurn, takeTurn } from '../primary';
import { gatherProposals } from '../proposals';
import { runReviewer } from '../run-reviewer';
import { sideBySide } from '../side-by-side';
import { dueOn } from './due';
import * as events from './events';
import { capReached, outcomeOf } from './outcome';
import type { Cycle } from './plan';
import { cycleStateOf } from './projection';

/** Does the step that the cycle chart is in, and tells the chart what came of it, until it rests. */
export const cycleHandler: JobHandler<Cycle> = {
  onQueued: open,

  async work(job, cycle) {
    const failures: string[] = [];
    let lastRound = -1;

    for (;;) {
      const state = await job.store.read((db) => cycleStateOf(db, cycle.problem));
      if (!isCarrying(job, state)) return outcomeOf(job, cycle, state, failures);
      job.signal.throwIfAborted();

      const { rounds, roundsDone } = state.context;
      const round = state.value === 'proposing' || state.value === 'analysing' ? 0 : roundsDone + 1;
      if (round !== lastRound && state.value !== 'finalising')
        await beginRound(job, { round, rounds: Math.max(round, rounds) });
      lastRound = round;

      job.setPhase(phaseOf(state));
      if (state.value === 'proposing') failures.push(...(await propose(job, cycle)));
      else if (state.value === 'reviewing') failures.push(...(await review(job, cycle, state)));
      else if (state.value === 'finalising') await runPrimary(job, cycle, 'finalise');
      else await analyse(job, cycle, state.value === 'processing' && round >= rounds);
    }
  },

  async onEnded(tx, job) {
    await endTurn(tx, job);
    for (const uid of job.problems) {
      if (!isCarrying(job, await cycleStateOf(tx.db, { uid }))) continue;
      const stream = streamOfProblem({ uid });
      await tx.append(events.cycleHalted, { stream, data: { job: job.uid } });
    }
  },
};

async function open(tx: RowsTransaction, job: JobRef, cycle: Cycle): Promise<void> {
  const { problem, settings, model, standIn, opening } = cycle;
  const draft = { stream: streamOfProblem(problem), local: { model, standIn } };

  if ('rounds' in opening) {
    await followSettings(tx, settings, problem.number);
    const seen = await situationIn(tx.rows, cycle, { jobs: [], until: opening.until });
    await tx.append(events.cycleStarted, { ...draft, data: { ...opening, job: job.uid, seen } });
    return;
  }

  const { value, context } = await cycleStateOf(tx.rows, problem);
  if (value === 'awaitingReplies' && !opening.unasked) {
    for (const reviewer of reviewersDue((await roundStateOf(tx.rows, problem)).context)) {
      await tx.append(reviewerSkipped, { stream: draft.stream, data: { reviewer } });
    }
  }
  const seen = await situationIn(tx.rows, cycle, context);
  await tx.append(events.cycleResumed, { ...draft, data: { ...opening, job: job.uid, seen } });
}

function phaseOf({ value, context: { rounds, roundsDone } }: CycleState): string {
  if (value === 'proposing') return 'Proposing';
  if (value === 'analysing') return 'Analysing';
  if (value === 'finalising') return 'Writing the final proposal';

  const round = `Round ${roundsDone + 1} of ${Math.max(rounds, roundsDone + 1)}`;
  return `${round}: ${value === 'reviewing' ? 'reviewing' : 'processing replies'}`;
}

async function propose(job: RunningJob, cycle: Cycle): Promise<string[]> {
  const failures = await gatherProposals(job, cycle.problem.number, cycle);
  await job.store.write(job.origin, async (tx) =>
    tx.append(events.cycleProposed, await report(tx, job, cycle)),
  );
  return failures;
}

async function analyse(job: RunningJob, cycle: Cycle, endsRounds: boolean): Promise<void> {
  await runPrimary(job, cycle, 'analyse');

  const moved = await job.store.read((db) => lastRoundMovedBoard(db, cycle));
  await job.store.write(job.origin, async (tx) => {
    await endTurn(tx, job);
    const { stream, data } = await report(tx, job, cycle, endsRounds);
    const seen = { ...data.seen, boardMoved: moved };
    await tx.append(events.cycleAnalysed, { stream, data: { ...data, seen, endsRounds } });
  });
}

async function runPrimary(job: RunningJob, cycle: Cycle, stage: PrimaryStage): Promise<void> {
  const { problem, settings, primary: agent } = cycle;
  if (!agent) throw noCommandFor(job.project, settings);

  const turn = { problem, stage, agent, settings, keepsQuestions: true };
  await job.store.write(job.origin, (tx) => beginTurn(tx, job, turn));
  // Whoever started the rounds has not thereby selected a text that did not yet exist.
  await takeTurn({ ...job, askedBy: job.origin }, turn);
}

/** Runs the reviewers that are due. Returns a sentence on each that failed. */
async function review(job: RunningJob, cycle: Cycle, { context }: CycleState): Promise<string[]> {
  const { problem, settings, runners } = cycle;
  const round = await job.store.read((db) => roundStateOf(db, problem));
  const due = reviewersDue(round.context, context.until);
  const reviews = runners
    .filter(({ name }) => due.includes(name))
    .map((agent) => ({ problemId: problem.number, agent, settings }));

  const failed = await sideBySide(job, reviews, (each) => runReviewer(job, each));
  await job.store.write(job.origin, async (tx) =>
    tx.append(events.cycleReviewed, await report(tx, job, cycle)),
  );
  return failed.map(({ sentence }) => sentence);
}

async function report(
  tx: Transaction,
  job: JobRef,
  cycle: Cycle,
  endsRounds = false,
): Promise<{ stream: string; data: { job: string; seen: Situation } }> {
  const { context } = await cycleStateOf(tx.db, cycle.problem);
  const seen = await situationIn(tx.db, cycle, context, endsRounds);
  return { stream: streamOfProblem(cycle.problem), data: { job: job.uid, seen } };
}

async function situationIn(
  db: Rows,
  { problem, settings }: Cycle,
  { jobs, until }: Pick<CycleContext, 'jobs' | 'until'>,
  endsRounds = false,
): Promise<Situation> {
  const round = await roundStateOf(db, problem);
  const due = await dueOn(db, settings, problem, endsRounds ? afterLastRound(round) : round);
  return {
    ...situationOf(round, until, due),
    atCap: (await capReached(db, settings, jobs)) !== null,
  };
}

async function lastRoundMovedBoard(db: Db, { problem }: Cycle): Promise<boolean> {
  const history = await replay(db, roundChart, streamOfProblem(problem));
  const before = history.filter(({ event }) => event.type === analysisRecorded.type).at(-2);
  const after = history.at(-1);
  return !before || !after || boardMoved(before.state.context, after.state.context);
}

async function beginRound(job: RunningJob, data: { round: number; rounds: number }): Promise<void> {
  const stream = streamOf('job', job.uid);
  await job.store.write(job.origin, (tx) => tx.append(jobRoundBegan, { stream, data }));
}

function isCarrying(job: JobRef, state: CycleState): boolean {
  return cycleTags.has(state.value, 'working') && state.context.jobs.at(-1) === job.uid;
}
