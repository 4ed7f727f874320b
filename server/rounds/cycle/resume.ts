import { reviewersDue } from '@/machines/round/cycle';
import { requirements } from '@/machines/round/requirements';
import { roundStateOf } from '@/server/debate/dossier';
import { cycleReleased, reviewerSkipped } from '@/server/debate/events';
import { LedgerError } from '@/server/errors';
import { activeJobsOn } from '@/server/jobs/queries';
import { problemStateOf, requireProblem, streamOfProblem } from '@/server/problems/find';
import type { Db } from '@/server/store/db';
import { hasArrived, localFactsOf } from '@/server/store/log';
import type { Transaction } from '@/server/store/store';
import type { FlowCaller } from '../caller';
import { runRounds } from './rounds';
import { planCycle } from './start';

/** Goes on with rounds that are waiting, without whoever has still not replied. */
export async function continueCycle(
  caller: FlowCaller,
  problemId: number,
): Promise<{ jobId: string }> {
  const { paused, facts } = await caller.store.read(async (db) => {
    const { pausedCycle } = (await roundStateOf(db, await requireProblem(db, problemId))).context;
    const { code, reason, fix } = requirements.cycleIsPaused;
    if (!pausedCycle) throw new LedgerError(code, reason, fix);
    return {
      paused: pausedCycle,
      facts: await localFactsOf<{ model?: string }>(db, pausedCycle.eventId),
    };
  });

  const cycle = await planCycle(caller, problemId, facts?.model);
  const { problem } = cycle.turn;
  const stream = streamOfProblem(problem);

  return caller.jobs.start(caller.origin, {
    kind: 'cycle',
    problems: [problem.uid],
    async onQueued(tx) {
      for (const reviewer of reviewersDue((await roundStateOf(tx.db, problem)).context)) {
        await tx.append(reviewerSkipped, { stream, data: { reviewer } });
      }
      await tx.append(cycleReleased, { stream, data: {} });
    },
    work: (job) => runRounds(caller, job, { ...cycle, rounds: paused.rounds, resumed: paused }),
  });
}

export async function stopWaiting(
  tx: Transaction,
  { problemId }: { problemId: number },
): Promise<void> {
  const problem = await requireProblem(tx.db, problemId);
  await tx.append(cycleReleased, { stream: streamOfProblem(problem), data: {} });
}

/**
 * After a reply: resumes waiting rounds once nobody is missing. It never fails, because the reply
 * is already stored. Rounds that cannot resume stay paused, and continuing by hand says why.
 */
export async function resumeIfReady(caller: FlowCaller, problemId: number): Promise<string | null> {
  try {
    const { isReady, active } = await caller.store.read(async (db) => {
      const problem = await requireProblem(db, problemId);
      const { context } = await roundStateOf(db, problem);
      const pause = context.pausedCycle?.eventId;
      const mayResume = pause !== undefined && (await mayResumeUnasked(db, problem, pause));
      return {
        isReady: mayResume && reviewersDue(context).length === 0,
        active: await activeJobsOn(db, problem.uid),
      };
    });
    if (!isReady) return null;
    if (active.length === 0) return (await continueCycle(caller, problemId)).jobId;

    // The job that paused, or the one that brought this reply, is still ending.
    const ending = active.map(({ id }) => id);
    caller.jobs.after(ending, () => resumeIfReady(caller, problemId));
    return null;
  } catch {
    return null;
  }
}

/** Not if the rounds were started in another copy of the ledger, or the person has chosen since. */
async function mayResumeUnasked(
  db: Db,
  problem: { uid: string },
  pauseEventId: string,
): Promise<boolean> {
  if (await hasArrived(db, pauseEventId)) return false;

  const { selection } = (await problemStateOf(db, problem)).context;
  if (!selection) return true;

  const pause = await db.event.findUniqueOrThrow({ where: { id: pauseEventId } });
  const choice = await db.event.findUniqueOrThrow({ where: { id: selection.eventId } });
  return choice.depth < pause.depth;
}
