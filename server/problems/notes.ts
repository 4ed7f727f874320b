import { newIdentity } from '@/server/store/numbers';
import type { Transaction } from '@/server/store/store';
import { noteAdded } from './events';
import { requireProblem, streamOfProblem } from './find';

/** A note is context and nothing more, whatever it says: rulings and answers are events of their own. */
export async function addNote(
  tx: Transaction,
  { problemId, body }: { problemId: number; body: string },
): Promise<{ noteId: number }> {
  const problem = await requireProblem(tx.db, problemId);
  const identity = await newIdentity(tx.db, 'contribution');

  await tx.append(noteAdded, { stream: streamOfProblem(problem), data: identity, texts: { body } });
  return { noteId: identity.number };
}
