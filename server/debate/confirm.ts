import { LedgerError } from '@/server/errors';
import { requireAsSeen } from '@/server/problems/seen';
import type { Transaction } from '@/server/store/store';
import { resolveDisagreement } from './disagreements';
import { loadDossier } from './dossier';
import { rulePoint } from './rulings';
import { undoSince, type Undo } from './undo';
import { boardOf } from './views/board';
import { cardsOf } from './views/cards';

export interface Confirming {
  problemId: number;
  /** Each concern with the primary's position on it, as the person saw that. */
  adopted: { key: string; words: string }[];
  /** The numbers of disagreements. */
  withdrawn: number[];
  /** The card's. */
  seen?: { revision?: string };
}

/** Rules for the primary on each concern that it adopted, and closes withdrawn objections. All or none. */
export async function confirmUndisputed(
  tx: Transaction,
  { problemId, adopted, withdrawn, seen }: Confirming,
): Promise<{ rulingIds: Record<string, number>; undo: Undo }> {
  const before = await loadDossier(tx.db, problemId);
  const waiting = cardsOf(before, boardOf(before)).find((card) => card.kind === 'confirm');
  const changed = adopted.find(({ key }) => !waiting?.adopted.includes(key));
  if (changed) {
    throw new LedgerError(
      'stale',
      `${changed.key} no longer waits only to be confirmed.`,
      'Look at it again. Nothing was confirmed.',
    );
  }

  requireAsSeen('What is said on these points', seen?.revision, waiting?.revision ?? '');

  for (const disagreementId of withdrawn)
    await resolveDisagreement(tx, { disagreementId, resolution: 'withdrawn' });

  const rulingIds: Record<string, number> = {};
  for (const { key, words } of adopted) {
    const ruling = { problemId, key, call: { side: 'primary' }, seen: { words } } as const;
    rulingIds[key] = (await rulePoint(tx, ruling, { goesAlong: true })).rulingId;
  }
  return { rulingIds, undo: await undoSince(tx, before) };
}
