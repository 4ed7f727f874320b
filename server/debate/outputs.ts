import type { Coverage } from '@/machines/round/events';
import { testimonyOf } from '@/server/problems/alternatives';
import { notFound, streamOfProblem } from '@/server/problems/find';
import { fromJson, type Db } from '@/server/store/db';
import type { Output, Prompt } from '@/server/store/generated/client';
import { newIdentity } from '@/server/store/numbers';
import type { Rows } from '@/server/store/rows';
import type { Transaction } from '@/server/store/store';
import { outputStored, type PrimaryStage } from './events';

interface NewOutput {
  stage: PrimaryStage;
  author: string;
  text: string;
  prompt: string | null;
  run: string | null;
}

/** Commit this before reading the text, so that no fault in reading can lose a paid answer. */
export async function storeOutput(
  tx: Transaction,
  problem: { uid: string },
  { stage, author, text, prompt, run }: NewOutput,
): Promise<Output> {
  const identity = await newIdentity(tx.db, 'contribution');
  await tx.append(outputStored, {
    stream: streamOfProblem(problem),
    data: { ...identity, stage, prompt, run },
    texts: { output: text },
    origin: testimonyOf(author),
  });
  return requireOutput(tx.db, identity.number);
}

export async function requireOutput(db: Db, outputId: number): Promise<Output> {
  const output = await db.output.findUnique({ where: { number: outputId } });
  if (!output) throw notFound('answer of the primary', outputId);
  return output;
}

/** The primary's newest answer, if nothing could be made of it. */
export async function unreadOutputOf(db: Rows, problem: { uid: string }): Promise<Output | null> {
  const newest = await db.output.findFirst({
    where: { problemUid: problem.uid },
    orderBy: { depth: 'desc' },
  });
  return newest && !newest.used ? newest : null;
}

/** What the prompt behind an answer held, and when it was written. Null if none was recorded. */
export async function promptBehind(
  db: Db,
  { promptUid }: Output,
): Promise<(Coverage & Pick<Prompt, 'depth' | 'byHand'>) | null> {
  const prompt = promptUid ? await db.prompt.findUnique({ where: { uid: promptUid } }) : null;
  return (
    prompt && { ...fromJson<Coverage>(prompt.coverage), depth: prompt.depth, byHand: prompt.byHand }
  );
}
