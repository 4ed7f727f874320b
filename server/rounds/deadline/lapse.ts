import { readSettings } from '@/server/config/settings';
import { loadDossier } from '@/server/debate/dossier';
import {
  countdownOf,
  recordLapses,
  THE_TIMER,
  type Countdown,
} from '@/server/debate/passed-questions';
import type { Caller } from '@/server/problems/caller';
import type { Rows } from '@/server/store/rows';

/** Records the lapse of every overdue question. Returns when the next is due, or Infinity. */
export async function lapseOverdueQuestions(
  { project, store }: Pick<Caller, 'project' | 'store'>,
  now = Date.now(),
): Promise<number> {
  const deadline = readSettings(project).question_deadline_seconds;
  if (deadline === 0) return Infinity;

  let nextDue = Infinity;
  for (const problem of await store.readRows(problemsAskedHere)) {
    const due = Date.parse(problem.askedAt) + deadline * 1000;
    if (due > now) {
      nextDue = Math.min(nextDue, due);
      continue;
    }

    const overdue = async (db: Rows): Promise<Countdown | null> => {
      const countdown = await countdownOf(db, await loadDossier(db, problem.number), deadline);
      return countdown && Date.parse(countdown.lapsesAt) <= now ? countdown : null;
    };
    if (!(await store.readRows(overdue))) continue;

    // Looked at again under the write lock, since the person or another process may have been first.
    await store.writeRows(THE_TIMER, async (tx) => {
      const countdown = await overdue(tx.rows);
      if (countdown) await recordLapses(tx, problem, countdown, deadline);
    });
  }
  return nextDue;
}

/** A cheap first sieve. `countdownOf` has the rule. */
function problemsAskedHere(db: Rows): Promise<{ uid: string; number: number; askedAt: string }[]> {
  return db.$queryRaw`
    SELECT Problem.uid, Problem.number, max(Event.at) AS askedAt
    FROM Problem JOIN Event ON Event.stream = 'problem:' || Problem.uid
    WHERE state = 'open' AND roundState = 'awaitingAnswers' AND deletedWith IS NULL
      AND +Event.type = 'analysis.recorded' AND NOT Event.arrived
    GROUP BY Problem.uid`;
}
