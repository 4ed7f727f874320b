import type { Sending } from '@/server/store/generated/client';
import type { RowsTransaction } from '@/server/store/store';
import { appendToEach } from './batch';
import { sendingEnded } from './events';
import type { SendingOutcome } from './record';

/** The outcome that a sending has earned already, whatever then happens to its job. */
export function outcomeSoFar(sending: Sending): 'sent' | 'kept' | null {
  if (!sending.inCopy) return sending.agentSucceeded ? 'sent' : null;
  if (sending.appliedEventId !== null) return 'sent';
  return sending.obstaclesEventId === null ? null : 'kept';
}

export function endSendings(
  tx: RowsTransaction,
  sendings: Sending[],
  outcome: SendingOutcome,
): Promise<void> {
  return appendToEach(tx, sendings, sendingEnded, { data: { outcome, keepsEarlier: true } });
}
