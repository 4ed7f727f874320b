import type { ProblemState, ProblemStatus } from '@/machines/problem/chart';
import { isDelivered } from '@/machines/problem/context';

export const GO_STATUSES = ['open', 'deferred', 'selected', 'approved', 'sent'] as const;

export type GoStatus = (typeof GO_STATUSES)[number];

export const GO_STATUS: Record<ProblemStatus, GoStatus> = {
  open: 'open',
  deferred: 'deferred',
  selected: 'selected',
  staleApproval: 'selected',
  conflicted: 'selected',
  approved: 'approved',
  sending: 'approved',
  built: 'approved',
  sent: 'sent',
  accepted: 'sent',
  superseded: 'approved',
};

/** A superseded decision keeps the status that it last had. */
export function goStatus({ value, context }: ProblemState): GoStatus {
  return value === 'superseded' && isDelivered(context) ? 'sent' : GO_STATUS[value];
}
