import type { Standing } from '@/machines/problem/events';
import type { Transaction } from '@/server/store/store';
import { appendToEach, batchOf } from './batch';
import { sendingAssessed } from './events';
import { recordOf } from './read-record';
import type { SendingRecord } from './record';

/** Tells each problem's chart how the work came out, so that it can say what needs the person. */
export async function assessSendings(tx: Transaction, sendingId: number): Promise<void> {
  const batch = await batchOf(tx.db, sendingId);
  const standing = standingOf(await recordOf(tx.db, batch[0]));
  if (standing) await appendToEach(tx, batch, sendingAssessed, { data: { standing } });
}

/** Null while it is under way, and when the person has cancelled it. */
export function standingOf(sending: SendingRecord): Standing | null {
  const { outcome, checks, plannedChecks, applied, agentSucceeded } = sending;
  if (outcome === null || outcome === 'cancelled') return null;
  if (outcome !== 'sent') return outcome === 'kept' ? 'conflict' : 'failed';

  if (changedNothing(sending)) return 'noChange';
  if (checks.some(({ passed }) => !passed)) return 'checkFailed';
  if (applied && (applied.conflicts.length > 0 || !agentSucceeded)) return 'partial';
  return checks.length < plannedChecks ? 'checksUnfinished' : 'complete';
}

export function changedNothing({ outcome, changes }: SendingRecord): boolean {
  if (outcome !== 'sent' || !changes) return false;
  return changes.files.length + changes.unprotectedChanges.length === 0;
}
