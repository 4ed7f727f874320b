import { newIdentity } from '@/server/store/numbers';
import type { RowsTransaction } from '@/server/store/store';
import { noteAdded } from './events';
import { requireProblem, streamOfProblem } from './find';

/** A note is context and nothing more, whatever it says: rulings and answers are events of their own. */
export async function addNote(
  tx: RowsTransaction,
  { problemId, body }: { problemId: number; body: string },
): Promise<{ noteId: number }> {
  const problem = await requireProblem(tx.rows, problemId);
  const identity = await newIdentity(tx.rows, 'contribution');

  await tx.append(noteAdded, { stream: streamOfProblem(problem), data: identity, texts: { body } });
  return { noteId: identity.number };
}
