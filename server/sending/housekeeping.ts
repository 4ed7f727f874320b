import { pruneCheckpoints, type Pruned } from '@/server/checkpoints/prune';
import type { Caller } from '@/server/problems/caller';
import type { Rows } from '@/server/store/rows';
import { DAY_MS } from '@/server/time';
import { factsOf } from './local-facts';
import { finishInterruptedReverts } from './record-revert';

/** Finishes what a crash left of a revert, and then prunes. */
export async function pruneOldCheckpoints(
  ledger: Omit<Caller, 'origin'>,
  olderThanDays: number,
): Promise<Pruned> {
  await finishInterruptedReverts(ledger);

  const keep = await ledger.store.readRows((db) => checkpointsInUse(db, olderThanDays));
  return pruneCheckpoints(ledger.project, { keep, olderThanDays });
}

/** A sending needs its first checkpoint, however old, for as long as it or its second is recent. */
async function checkpointsInUse(db: Rows, keptDays: number): Promise<string[]> {
  const cutoff = new Date(Date.now() - keptDays * DAY_MS).toISOString();
  const live = [
    ...(await db.sending.findMany({ where: { outcome: null } })),
    ...(await db.sending.findMany({ where: { endedAt: { gt: cutoff } } })),
  ];

  const ids = [];
  for (const sending of live) ids.push((await factsOf(db, sending)).before);
  return ids.filter((id) => id !== null);
}
