import type { AlternativeOrigin } from '@/machines/problem/events';
import type { Origin } from '@/server/store/event';
import { newIdentity } from '@/server/store/numbers';
import type { Transaction } from '@/server/store/store';
import {
  alternativeAdded,
  alternativeDeleted,
  alternativeEdited,
  alternativeRestored,
} from './events';
import { problemOf, requireAlternative, requireProblem, streamOfProblem } from './find';
import { editedTexts } from './seen';

interface NewAlternative {
  title: string;
  description: string;
  origin: AlternativeOrigin;
  rationale?: string;
  repeats?: string | null;
  /** Set when the words are an agent's, whoever is acting. */
  writtenBy?: string;
}

export async function addAlternative(
  tx: Transaction,
  { problemId, ...texts }: { problemId: number; title: string; description: string },
): Promise<{ alternativeId: number }> {
  const problem = await requireProblem(tx.db, problemId);
  const { number } = await appendAlternative(tx, problem, { ...texts, origin: 'added' });
  return { alternativeId: number };
}

export async function appendAlternative(
  tx: Transaction,
  problem: { uid: string },
  { title, description, origin, rationale = '', repeats = null, writtenBy }: NewAlternative,
): Promise<{ uid: string; number: number }> {
  const identity = await newIdentity(tx.db, 'alternative');
  await tx.append(alternativeAdded, {
    stream: streamOfProblem(problem),
    data: { ...identity, origin, repeats },
    texts: { title, description, rationale },
    origin: writtenBy === undefined ? undefined : testimonyOf(writtenBy),
  });
  return identity;
}

/** An agent's words are its testimony, even when the person carried them here. */
export function testimonyOf(agent: string): Partial<Origin> {
  return { actor: agent, authority: 'agent' };
}

type Texts = Partial<Pick<NewAlternative, 'title' | 'description'>>;

export async function editAlternative(
  tx: Transaction,
  input: Texts & { alternativeId: number; seen?: Texts },
): Promise<void> {
  const alternative = await requireAlternative(tx.db, input.alternativeId);
  const { title, description } = alternative;
  const texts = editedTexts('The alternative', { title, description }, input);
  if (!texts) return;

  await tx.append(alternativeEdited, {
    stream: streamOfProblem(await problemOf(tx.db, alternative)),
    data: { uid: alternative.uid },
    texts,
  });
}

export async function setAlternativeDeleted(
  tx: Transaction,
  alternativeId: number,
  deleted: boolean,
): Promise<void> {
  const alternative = await requireAlternative(tx.db, alternativeId);
  await tx.append(deleted ? alternativeDeleted : alternativeRestored, {
    stream: streamOfProblem(await problemOf(tx.db, alternative)),
    data: { uid: alternative.uid },
  });
}
