import { answerQuestion, type NewAnswer } from '@/server/debate/answers';
import { loadDossier, type StoredAnalysis } from '@/server/debate/dossier';
import { rulePoint } from '@/server/debate/rulings';
import { keyMeantBy, textOfPoint } from '@/server/debate/statements';
import { LedgerError } from '@/server/errors';
import { addNote } from '@/server/problems/notes';
import type { Db } from '@/server/store/db';
import type { Transaction } from '@/server/store/store';
import { rulingIn } from '@/server/transfer/go/rows/notes';

// The Go program's ways of naming an action, turned into the commands that carry it out here.

interface OnAnalysis {
  problemId: number;
  analysisId: number;
}

interface AnswerAtIndex extends OnAnalysis, Omit<NewAnswer, 'questionId'> {
  index: number;
}

const NOT_A_RULING = 'This is saved as a note. Only the person can rule on a point.';

/** There a ruling is a note that starts `Ruling on [KEY]`. Here that holds only for the person. */
export async function addGoNote(
  tx: Transaction,
  { problemId, body }: { problemId: number; body: string },
): Promise<{ id: number; warnings?: string[] }> {
  const ruling = rulingIn(body);
  if (!ruling || tx.origin.authority !== 'person') {
    const { noteId } = await addNote(tx, { problemId, body });
    return ruling ? { id: noteId, warnings: [NOT_A_RULING] } : { id: noteId };
  }

  const { key } = ruling;
  const text = await withoutTopic(tx.db, problemId, ruling);
  if (!text) {
    const fix = `Write it after the key, as in "Ruling on [${key}] keep the present design".`;
    throw new LedgerError('invalid_input', `The ruling on ${key} is blank.`, fix);
  }

  const { rulingId } = await rulePoint(tx, { problemId, key, call: { side: 'own', text } });
  return { id: rulingId };
}

/** `pointKeys` adds rulings, as it does there. Those that the answer already gives stay. */
export async function answerByIndex(
  tx: Transaction,
  { index, pointKeys = [], ...input }: AnswerAtIndex,
): Promise<{ id: number }> {
  const { questions } = await requireLatestAnalysis(tx.db, input);
  const questionId = questions[index];
  if (questionId === undefined) {
    throw new LedgerError(
      'not_found',
      `Analysis #${input.analysisId} has no question at index ${index}.`,
      `Count from 0; it has ${questions.length}.`,
    );
  }

  const { answerId } = await answerQuestion(tx, { ...input, questionId });
  return ruleByAnswer(tx, { ...input, answerId, pointKeys });
}

export async function ruleByAnswer(
  tx: Transaction,
  input: OnAnalysis & { answerId: number; pointKeys: string[] },
): Promise<{ id: number }> {
  const { problemId, answerId, pointKeys } = input;
  await requireLatestAnalysis(tx.db, input);

  for (const key of pointKeys) {
    await rulePoint(tx, { problemId, key, call: { side: 'answer', answerId } });
  }
  return { id: answerId };
}

/** The Go program starts a ruling with the point's topic, which is kept apart here. */
async function withoutTopic(
  db: Db,
  problemId: number,
  { key, words }: { key: string; words: string },
): Promise<string> {
  const dossier = await loadDossier(db, problemId);
  const opening = `${textOfPoint(dossier, keyMeantBy(dossier, key)).topic}:`;
  return (words.startsWith(opening) ? words.slice(opening.length) : words.replace(/^:/, '')).trim();
}

async function requireLatestAnalysis(
  db: Db,
  { problemId, analysisId }: OnAnalysis,
): Promise<StoredAnalysis> {
  const { latest } = await loadDossier(db, problemId);
  if (latest?.number === analysisId) return latest;

  throw new LedgerError(
    'stale',
    `#${analysisId} is not the latest analysis of problem #${problemId}.`,
    latest ? `Read analysis #${latest.number}, and use its id.` : 'Analyse the problem first.',
  );
}
