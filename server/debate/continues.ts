import type { Alternative } from '@/server/store/generated/client';
import { sameProposal } from './wording';

/**
 * Whether `selected` is the same decision as `earlier`.
 * Each copy of the ledger makes an alternative of its own from the same recommendation.
 */
export function continues(selected: Alternative, earlier: Alternative): boolean {
  const wasThePrimarys = earlier.origin === 'analysis' || earlier.origin === 'final';
  if (selected.uid === earlier.uid) return true;
  return wasThePrimarys && (selected.origin === 'final' || sameProposal(selected, earlier));
}
