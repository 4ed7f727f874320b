import { roundStateOf } from '@/server/debate/dossier';
import { THE_TIMER } from '@/server/debate/passed-questions';
import { LedgerError } from '@/server/errors';
import { jobAwaitedAnswers, type AwaitedAnswers } from '@/server/jobs/events';
import type { Db } from '@/server/store/db';
import { streamOf } from '@/server/store/event';
import { dataOf, localFactsOf } from '@/server/store/log';
import type { FlowCaller } from '../caller';
import { runRounds } from '../cycle/rounds';
import { planCycle } from '../cycle/start';

interface Pause extends AwaitedAnswers {
  eventId: string;
}

/** The problems whose automatic rounds stopped for questions, of which the last has now lapsed. */
export async function problemsToResume(db: Db): Promise<{ uid: string; number: number }[]> {
  const withLapses = await db.$queryRaw<{ uid: string; number: number }[]>`
    SELECT uid, number FROM Problem
    WHERE state = 'open' AND deletedWith IS NULL AND roundState NOT IN ('awaitingAnswers', 'finalised')
      AND uid IN (SELECT problemUid FROM PassedQuestion WHERE deadlineSeconds IS NOT NULL)`;

  const ready = [];
  for (const problem of withLapses) {
    const isBusy = (await db.lease.count({ where: { jobUid: await latestJob(db, problem) } })) > 0;
    if (!isBusy && (await pauseEndedByLapse(db, problem))) ready.push(problem);
  }
  return ready;
}

/** On the timer's authority, so its runs count against the daily cap on runs without a key. */
export async function resumeAfterLapse(
  ledger: Omit<FlowCaller, 'origin'>,
  problem: { uid: string; number: number },
): Promise<void> {
  const caller = { ...ledger, origin: THE_TIMER };
  const pause = await caller.store.read((db) => pauseEndedByLapse(db, problem));
  if (!pause) return;

  const facts = await caller.store.read((db) =>
    localFactsOf<{ model?: string }>(db, pause.eventId),
  );
  const cycle = await planCycle(caller, problem.number, facts?.model);

  await caller.jobs.start(THE_TIMER, {
    kind: 'cycle',
    problems: [problem.uid],
    async onQueued(tx, job) {
      if ((await pauseEndedByLapse(tx.db, problem, job.uid))?.eventId === pause.eventId) return;
      throw new LedgerError('stale', 'The problem has moved on.', 'Start new rounds if needed.');
    },
    work: (job) =>
      runRounds(caller, job, {
        ...cycle,
        rounds: pause.rounds,
        resumed: { ...pause, beforeReviews: true },
      }),
  });
}

/** Any later job or analysis ends a pause, and that includes the job that resumes it. */
async function pauseEndedByLapse(
  db: Db,
  problem: { uid: string },
  ownJob?: string,
): Promise<Pause | null> {
  const stream = streamOf('job', await latestJob(db, problem, ownJob));
  const paused = await db.event.findFirst({
    where: { stream, type: jobAwaitedAnswers.type, arrived: false },
  });
  if (!paused) return null;

  const pause = { ...dataOf(jobAwaitedAnswers, paused), eventId: paused.id };
  const { analyses, lapsed } = (await roundStateOf(db, problem)).context;
  const oneLapsed = pause.questions.some((question) => lapsed.includes(question));
  return oneLapsed && analyses.at(-1) === pause.analysis ? pause : null;
}

async function latestJob(db: Db, problem: { uid: string }, except?: string): Promise<string> {
  const job = await db.job.findFirst({
    where: { uid: { not: except }, problems: { some: { problemUid: problem.uid } } },
    orderBy: { queuedAt: 'desc' },
  });
  return job?.uid ?? '';
}
