import type { Label } from '@/components/ui/tone';
import type { ProblemStatus } from '@/machines/problem/chart';
import type { PointStatus } from '@/machines/round/board';
import type { Severity, Stance } from '@/machines/stance';

export const STATE_LABELS: Record<ProblemStatus, Label> = {
  open: { label: 'Open', tone: 'neutral' },
  deferred: { label: 'Deferred', tone: 'neutral' },
  selected: { label: 'Selected', tone: 'info' },
  approved: { label: 'Approved', tone: 'success' },
  staleApproval: { label: 'Stale approval', tone: 'warning' },
  sending: { label: 'Sending', tone: 'info' },
  built: { label: 'Not applied', tone: 'warning' },
  sent: { label: 'Sent', tone: 'info' },
  accepted: { label: 'Accepted', tone: 'success' },
  superseded: { label: 'Superseded', tone: 'neutral' },
  conflicted: { label: 'In conflict', tone: 'danger' },
};

export const POINT_LABELS: Record<PointStatus, Label> = {
  open: { label: 'Open', tone: 'neutral' },
  disputed: { label: 'Disputed', tone: 'danger' },
  agreed: { label: 'Agreed', tone: 'success' },
  decided: { label: 'Decided', tone: 'info' },
};

export const STANCE_LABELS: Record<Stance, Label> = {
  AGREE: { label: 'Agree', tone: 'success' },
  DISAGREE: { label: 'Disagree', tone: 'danger' },
  PARTIAL: { label: 'Partial', tone: 'warning' },
  UNSURE: { label: 'Unsure', tone: 'neutral' },
};

export const SEVERITY_LABELS: Record<Severity, Label> = {
  blocker: { label: 'Blocker', tone: 'danger' },
  major: { label: 'Major', tone: 'warning' },
  minor: { label: 'Minor', tone: 'neutral' },
};

/** In place of the next step, for a deferral whose day has come. */
export const DUE_LABEL = 'Look at it again';
