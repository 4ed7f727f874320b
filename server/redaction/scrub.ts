import type { Db } from '@/server/store/db';
import type { Mask } from '@/server/store/masking';
import type { Transaction } from '@/server/store/store';
import { applyChanges } from './apply';
import { phrasesDerivedFrom } from './derived';
import { findLocalCells, maskCells, type Cell } from './local-tables';
import { maskWithDigests } from './phrases';
import { phrasesRemovedBy, planRedaction, type Order, type Plan } from './plan';

/** What an order comes to in one ledger file. */
export interface Survey extends Plan {
  cells: Cell[];
  /** The order's own, and the words of the texts that it names. */
  phrases: string[];
  digests: string[];
  mask: Mask;
}

export async function survey(db: Db, order: Order): Promise<Survey> {
  const first = await planRedaction(db, order);
  const digests = await phrasesDerivedFrom(db, first.changes);
  const plan = digests.length > 0 ? await planRedaction(db, { ...order, digests }) : first;

  const named = plan.changes.filter(({ isTarget }) => isTarget);
  const phrases = [...order.phrases, ...phrasesRemovedBy(named)];
  const mask = maskWithDigests(phrases, digests);

  return { ...plan, phrases, digests, mask, cells: await findLocalCells(db, mask) };
}

/** Afterwards no table holds the text. The file's bytes may, until it is purged. */
export async function scrub(
  tx: Transaction,
  { changes, cells, mask }: Survey,
  reason: string,
): Promise<void> {
  await maskCells(tx.db, cells);
  await applyChanges(tx, changes, mask(reason));
}
