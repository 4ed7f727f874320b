import { statusOfQuestion } from '@/machines/round/board';
import { leadersAmong } from '@/machines/round/merged';
import { LedgerError } from '@/server/errors';
import { streamOfProblem } from '@/server/problems/find';
import { requireAsSeen } from '@/server/problems/seen';
import { newIdentity } from '@/server/store/numbers';
import type { Transaction } from '@/server/store/store';
import { withRealNames } from './aliases';
import { loadDossier, requireLatestAnalysis, type Dossier } from './dossier';
import { answerWithdrawn, questionAnswered, rulingWithdrawn } from './events';
import { rulePoint, withdrawRuling, type OnRuling, type RulingChange } from './rulings';
import { keyMeantBy } from './statements';
import { undoChoice, undoSince } from './undo';

interface NewAnswer {
  problemId: number;
  questionId: string;
  answer?: string;
  useAssumption?: boolean;
  /** The points that this answer decides. Left out, those of the answer it replaces. */
  pointKeys?: string[];
  seen?: {
    /** The answer that was typed before: empty if there was none, or the assumption was accepted. */
    answer?: string;
    assumption?: string;
    /** By the point's key. With these, no other point's ruling is replaced or withdrawn. */
    rulingIds?: Record<string, number | null>;
  };
}

interface OnAnalysis {
  problemId: number;
  analysisId: number;
}

async function answerQuestion(tx: Transaction, input: NewAnswer): Promise<{ answerId: number }> {
  const { problemId, questionId, useAssumption: assumed = false, seen } = input;
  const dossier = await loadDossier(tx.db, problemId);
  const { question, assumption } = requireQuestion(dossier, questionId);
  if (assumed)
    requireAsSeen(
      'The assumption',
      seen?.assumption,
      withRealNames(dossier.round.context, assumption),
    );
  const body = assumed ? assumedAnswer(assumption) : typedAnswer(input.answer);

  const previous = dossier.answers.find(({ questionUid }) => questionUid === questionId);
  const isAnswered = statusOfQuestion(dossier.round.context, questionId) === 'answered';
  let answerId = isAnswered && previous?.body === body ? previous.number : null;
  if (answerId === null) {
    requireAsSeen('The answer', seen?.answer, previous && !previous.assumed ? previous.body : '');
    const identity = await newIdentity(tx.db, 'contribution');
    await tx.append(questionAnswered, {
      stream: streamOfProblem(dossier.problem),
      data: { ...identity, question: questionId, assumed },
      texts: { question, body },
    });
    answerId = identity.number;
  }

  // A ruling that quotes the replaced answer must not stay in force.
  const linked = previous ? keysRuledBy(dossier, previous.uid) : [];
  const keys = input.pointKeys?.map((key) => keyMeantBy(dossier, key)) ?? linked;
  const unlinked = linked.filter((each) => !keys.includes(each));
  const { context } = dossier.round;
  for (const key of leadersAmong(context, unlinked)) await withdrawRuling(tx, onPoint(input, key));
  for (const key of leadersAmong(context, keys))
    await rulePoint(tx, { ...onPoint(input, key), call: { side: 'answer', answerId } });

  return { answerId };
}

/** With what `withdrawAnswer` needs to give back the rulings that the answer replaced. */
export async function answerUndoably(
  tx: Transaction,
  input: NewAnswer,
): Promise<{ answerId: number; undo: { seen: { answerId: number }; rulings: RulingChange[] } }> {
  const before = await loadDossier(tx.db, input.problemId);
  const { answerId } = await answerQuestion(tx, input);
  const { rulings } = await undoSince(tx, before);
  return { answerId, undo: { seen: { answerId }, rulings } };
}

/**
 * The question waits again, and the rulings that quote its answer go with that. With `rulings` it
 * is an undo: they are given back, and so is the answer that this one replaced.
 */
export async function withdrawAnswer(
  tx: Transaction,
  input: Pick<NewAnswer, 'problemId' | 'questionId'> & {
    seen?: { answerId?: number };
    rulings?: RulingChange[];
  },
): Promise<void> {
  const { problemId, questionId: question, seen, rulings } = input;
  const dossier = await loadDossier(tx.db, problemId);
  const stream = streamOfProblem(dossier.problem);
  const answer = dossier.answers.find(({ questionUid }) => questionUid === question);
  if (answer) requireAsSeen('The answer', seen?.answerId, answer.number);

  const only = rulings && answer && { only: answer.uid };
  await tx.append(answerWithdrawn, {
    stream,
    data: { question, assumed: answer?.assumed ?? false, ...only },
  });
  if (rulings) await undoChoice(tx, { problemId, rulings, closed: [] });
  for (const key of answer ? keysRuledBy(await loadDossier(tx.db, problemId), answer.uid) : [])
    await tx.append(rulingWithdrawn, { stream, data: { key } });
}

/** Names the question by its place. `pointKeys` adds rulings to those that the answer gives. */
export async function answerByIndex(
  tx: Transaction,
  {
    index,
    pointKeys = [],
    ...input
  }: OnAnalysis & Omit<NewAnswer, 'questionId'> & { index: number },
): Promise<{ answerId: number }> {
  const { problemId, analysisId } = input;
  const { questions } = requireLatestAnalysis(await loadDossier(tx.db, problemId), analysisId);
  const questionId = questions[index];
  if (questionId === undefined) {
    const cause = `Analysis #${analysisId} has no question at index ${index}.`;
    throw new LedgerError('not_found', cause, `Count from 0; it has ${questions.length}.`);
  }

  const { answerId } = await answerQuestion(tx, { ...input, questionId });
  return ruleByAnswer(tx, { ...input, answerId, pointKeys });
}

export async function ruleByAnswer(
  tx: Transaction,
  input: OnAnalysis & Pick<NewAnswer, 'seen'> & { answerId: number; pointKeys: string[] },
): Promise<{ answerId: number }> {
  const { problemId, analysisId, answerId, pointKeys } = input;
  const dossier = await loadDossier(tx.db, problemId);
  requireLatestAnalysis(dossier, analysisId);

  const keys = pointKeys.map((typed) => keyMeantBy(dossier, typed));
  for (const key of leadersAmong(dossier.round.context, keys))
    await rulePoint(tx, { ...onPoint(input, key), call: { side: 'answer', answerId } });
  return { answerId };
}

function onPoint(
  { problemId, seen }: Pick<NewAnswer, 'problemId' | 'seen'>,
  key: string,
): OnRuling {
  return { problemId, key, seen: seen?.rulingIds && { rulingId: seen.rulingIds[key] ?? null } };
}

export function keysRuledBy({ round, rulings }: Dossier, answerUid: string): string[] {
  return round.context.points
    .filter((point) =>
      rulings.some(({ uid, answerUid: from }) => uid === point.ruling && from === answerUid),
    )
    .map(({ key }) => key);
}

function requireQuestion(
  { analyses }: Dossier,
  questionId: string,
): { question: string; assumption: string } {
  const asking = analyses.findLast(({ questions }) => questions.includes(questionId));
  const question = asking?.body.questions[asking.questions.indexOf(questionId)];
  if (question) return question;

  const fix = 'Answer one of the questions of its latest analysis.';
  throw new LedgerError('not_found', 'This problem has no such question.', fix);
}

function assumedAnswer(assumption: string): string {
  if (assumption) return `Proceed with the stated assumption: ${assumption}`;
  throw new LedgerError('refused', 'This question states no assumption.', 'Write an answer.');
}

function typedAnswer(answer = ''): string {
  if (answer.trim()) return answer.trim();
  const fix = 'Write an answer, or choose to use the assumption.';
  throw new LedgerError(
    'invalid_input',
    'The answer is empty, and that does not accept the assumption.',
    fix,
  );
}
