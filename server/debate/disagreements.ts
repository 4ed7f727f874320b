import type { Resolution } from '@/machines/round/events';
import { LedgerError } from '@/server/errors';
import { appendAlternative } from '@/server/problems/alternatives';
import { notFound, problemOf, streamOfProblem } from '@/server/problems/find';
import { requireAsSeen } from '@/server/problems/seen';
import type { Disagreement } from '@/server/store/generated/client';
import type { Rows } from '@/server/store/rows';
import type { Transaction } from '@/server/store/store';
import { loadDossier, type Dossier } from './dossier';
import { disagreementReopened, disagreementResolved } from './events';
import { objectionIn, type Objection } from './sides';
import { importedDisagreementsOf } from './views/imported-disagreements';
import type { Advice } from '@/server/reading/proposals/types';

export interface Resolving {
  disagreementId: number;
  resolution: Resolution;
  note?: string;
  /** For `own`: the person's alternative. Without one, the note is the solution. */
  title?: string;
  description?: string;
  seen?: Partial<Objection>;
}

/** For a face that knows a disagreement only by its number. `key` is empty for an imported one. */
export async function readObjection(
  db: Rows,
  disagreementId: number,
): Promise<Objection & { reviewer: string; key: string }> {
  const row = await requireDisagreement(db, disagreementId);
  const dossier = await loadDossier(db, (await problemOf(db, row)).number);

  const { reviewer, key, resolution } = row;
  const onBoard = dossier.round.context.disagreements.find(({ uid }) => uid === row.uid);
  if (onBoard) return { reviewer, key, ...objectionIn(dossier, onBoard) };

  const imported = importedDisagreementsOf(dossier).find(({ id }) => id === disagreementId);
  const state = resolution === null ? 'standing' : 'closed';
  return { reviewer, key, state, argument: imported?.summary ?? '' };
}

async function requireDisagreement(db: Rows, disagreementId: number): Promise<Disagreement> {
  const row = await db.disagreement.findUnique({ where: { number: disagreementId } });
  if (!row) throw notFound('disagreement', disagreementId);
  return row;
}

async function requireObjectionAsSeen(
  db: Rows,
  { disagreementId, seen }: Resolving,
): Promise<void> {
  if (!seen) return;
  const { reviewer, state, argument } = await readObjection(db, disagreementId);

  // For one that is closed, the chart gives the reason for refusing.
  if (state === 'closed') return;
  requireAsSeen(`${reviewer}’s objection`, seen.argument, argument);
  requireAsSeen(`${reviewer}’s stance`, seen.state, state);
}

export async function resolveDisagreement(tx: Transaction, input: Resolving): Promise<void> {
  const { disagreementId, resolution, note = '', title, description = '' } = input;
  const disagreement = await requireDisagreement(tx.db, disagreementId);
  const problem = await problemOf(tx.db, disagreement);
  await requireObjectionAsSeen(tx.db, input);

  let alternative: string | null = null;
  let words = note;
  if (resolution === 'own' && (title !== undefined || !note)) {
    if (!title) {
      throw new LedgerError(
        'invalid_input',
        'Your own resolution has no title.',
        'Say in a line what to do instead.',
      );
    }
    alternative = (await appendAlternative(tx, problem, { title, description, origin: 'own' })).uid;
    words = [title, description, note].filter(Boolean).join('\n\n');
  }

  await tx.append(disagreementResolved, {
    stream: streamOfProblem(problem),
    data: { uid: disagreement.uid, resolution, alternative },
    texts: { note: words },
  });
}

/** An alternative that was the person's own solution stays among the alternatives. */
export async function reopenDisagreement(tx: Transaction, disagreementId: number): Promise<void> {
  const disagreement = await requireDisagreement(tx.db, disagreementId);

  const stream = streamOfProblem(await problemOf(tx.db, disagreement));
  await tx.append(disagreementReopened, { stream, data: { uid: disagreement.uid } });
}

/** The primary's latest advice on a disagreement, given since it was opened. */
export function adviceOn({ round, analyses, replies }: Dossier, uid: string): Advice | null {
  const disagreement = round.context.disagreements.find((each) => each.uid === uid);
  const opening = replies.find((reply) => reply.uid === disagreement?.reply);
  if (!disagreement || !opening) return null;

  const advice = analyses
    .filter(({ depth }) => depth > opening.depth)
    .flatMap(({ body }) => body.advice)
    .findLast(
      ({ point, reviewer }) => point === disagreement.key && reviewer === disagreement.reviewer,
    );
  return advice ?? null;
}
