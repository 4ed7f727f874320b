import { pruneCheckpoints } from '@/server/checkpoints/prune';
import type { Caller } from '@/server/problems/caller';
import type { Db } from '@/server/store/db';
import { factsOf } from './local-facts';
import { finishInterruptedReverts } from './record-revert';

const KEPT_DAYS = 30;

/** For the start of a server: finishes what a crash left of a revert, and prunes. */
export async function tidyCheckpoints(ledger: Omit<Caller, 'origin'>): Promise<void> {
  await finishInterruptedReverts(ledger);

  const keep = await ledger.store.read(checkpointsInUse);
  await pruneCheckpoints(ledger.project, { keep, olderThanDays: KEPT_DAYS });
}

/** A sending needs its first checkpoint, however old, for as long as it or its second is recent. */
async function checkpointsInUse(db: Db): Promise<string[]> {
  const cutoff = new Date(Date.now() - KEPT_DAYS * 24 * 60 * 60 * 1000).toISOString();
  const live = await db.sending.findMany({
    where: { OR: [{ outcome: null }, { endedAt: { gt: cutoff } }] },
  });

  const ids = [];
  for (const sending of live) ids.push((await factsOf(db, sending)).before);
  return ids.filter((id) => id !== null);
}
