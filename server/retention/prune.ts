import { pruneOldCheckpoints } from '@/server/sending/housekeeping';
import type { Caller } from '@/server/problems/caller';
import type { Db } from '@/server/store/db';
import { DAY_MS } from '@/server/time';

export const KEPT_DAYS = 30;

export interface PruneReport {
  transcripts: number;
  checkpoints: number;
  unattributedReports: number;
  /** By the checkpoints. */
  freedBytes: number;
}

/** Removes only what is local. No event, text or attributed decision is ever pruned. */
export async function prune(
  ledger: Omit<Caller, 'origin'>,
  olderThanDays: number,
): Promise<PruneReport> {
  const cutoff = new Date(Date.now() - olderThanDays * DAY_MS).toISOString();
  const rows = await ledger.store.writeLocal((db) => pruneRows(db, cutoff));
  const { removed, freedBytes } = await pruneOldCheckpoints(ledger, olderThanDays);

  return { ...rows, checkpoints: removed.length, freedBytes };
}

async function pruneRows(
  db: Db,
  cutoff: string,
): Promise<Pick<PruneReport, 'transcripts' | 'unattributedReports'>> {
  const transcripts = await db.$executeRaw`
    DELETE FROM Progress WHERE jobUid IN (SELECT uid FROM Job WHERE endedAt <= ${cutoff})`;
  const reports = await db.reportedDecision.deleteMany({
    where: { authority: null, at: { lte: cutoff } },
  });

  return { transcripts, unattributedReports: reports.count };
}
