import { statusOfQuestion } from '@/machines/round/board';
import { streamOfProblem } from '@/server/problems/find';
import type { Origin } from '@/server/store/event';
import type { PassedQuestion } from '@/server/store/generated/client';
import { hasArrived } from '@/server/store/log';
import type { Rows } from '@/server/store/rows';
import type { RowsTransaction, Transaction } from '@/server/store/store';
import { questionsOf, type Dossier, type Question, type StoredAnalysis } from './dossier';
import { analysisRecorded, questionLapsed, questionOvertaken } from './events';

export const THE_TIMER: Origin = { actor: 'timer', authority: 'timer', channel: 'job' };

export type Lapse = PassedQuestion & { deadlineSeconds: number };

export interface Countdown {
  lapsesAt: string;
  questions: Question[];
}

/**
 * The questions that will lapse unless they are answered, counted from the analysis that asks them.
 * One with no assumption has nothing to proceed on, and another copy's are for its own timer.
 * Nor does the timer put an assumption in the place of the person's earlier answer.
 */
export async function countdownOf(
  db: Rows,
  dossier: Dossier,
  deadlineSeconds: number,
): Promise<Countdown | null> {
  const { problem, state, latest, answers } = dossier;
  if (deadlineSeconds === 0 || state.value !== 'open' || !latest) return null;

  const questions = waitingQuestions(dossier).filter(
    ({ uid, assumption }) =>
      assumption !== '' && !answers.some(({ questionUid }) => questionUid === uid),
  );
  if (questions.length === 0) return null;

  const asking = await db.event.findFirstOrThrow({
    where: { stream: streamOfProblem(problem), depth: latest.depth, type: analysisRecorded.type },
    select: { id: true },
  });
  if (await hasArrived(db, asking.id)) return null;

  const lapsesAt = new Date(Date.parse(latest.createdAt) + deadlineSeconds * 1000).toISOString();
  return { lapsesAt, questions };
}

export async function recordLapses(
  tx: RowsTransaction,
  problem: { uid: string },
  { questions }: Countdown,
  deadlineSeconds: number,
): Promise<void> {
  for (const { uid, question, assumption } of questions) {
    await tx.append(questionLapsed, {
      stream: streamOfProblem(problem),
      data: { question: uid, deadlineSeconds },
      texts: { question, assumption },
    });
  }
}

/** After a final proposal. `dossier` is from before it. */
export async function recordOvertaken(tx: Transaction, dossier: Dossier): Promise<void> {
  for (const { uid, question, assumption } of waitingQuestions(dossier)) {
    await tx.append(questionOvertaken, {
      stream: streamOfProblem(dossier.problem),
      data: { question: uid },
      texts: { question, assumption },
      origin: { actor: 'nobody', authority: 'nobody', key: undefined },
    });
  }
}

/** The lapses that no later answer, or later assumption, has replaced. */
export function standingLapses({ passedQuestions, round }: Dossier): Lapse[] {
  const lapses = passedQuestions
    .filter((passed): passed is Lapse => passed.deadlineSeconds !== null)
    .filter(({ questionUid }) => statusOfQuestion(round.context, questionUid) === 'lapsed');
  return [...new Map(lapses.map((lapse) => [lapse.questionUid, lapse])).values()];
}

/** What a prompt lists as unanswered. A lapse has a part of its own there, as an answer has. */
export function questionsLeftOpen(dossier: Dossier, analysis: StoredAnalysis): Question[] {
  return questionsOf(dossier, analysis).filter(
    ({ status }) => status === 'waiting' || status === 'overtaken',
  );
}

export function waitingQuestions(dossier: Dossier): Question[] {
  return questionsOf(dossier, dossier.latest).filter(({ status }) => status === 'waiting');
}
