import type { ProblemState, ProblemStatus } from '@/machines/problem/chart';

export type GoStatus = 'open' | 'deferred' | 'selected' | 'approved' | 'sent';

const GO_STATUS: Record<ProblemStatus, GoStatus> = {
  open: 'open',
  deferred: 'deferred',
  selected: 'selected',
  staleApproval: 'selected',
  conflicted: 'selected',
  approved: 'approved',
  sending: 'approved',
  sent: 'sent',
  superseded: 'approved',
};

/** `wasSent` matters only to a superseded decision, which keeps the status that it last had. */
export function goStatusOf(status: ProblemStatus, wasSent: boolean): GoStatus {
  return status === 'superseded' && wasSent ? 'sent' : GO_STATUS[status];
}

export function goStatus({ value, context: { approval } }: ProblemState): GoStatus {
  const wasSent = approval?.delivered.some((uid) => !approval.reverted.includes(uid));
  return goStatusOf(value, wasSent ?? false);
}
