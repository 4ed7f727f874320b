import type { Label } from '@/components/ui/tone';
import type { JobStatus } from '@/machines/job/chart';
import type { JobKind } from '@/machines/job/events';

const KIND_LABELS: Record<JobKind, string> = {
  analyse: 'Analysis',
  review: 'Review',
  cycle: 'Automatic rounds',
  finalise: 'Final proposal',
  implement: 'Implementation',
  compare: 'Review of the work',
  apply: 'Applying the work',
  revert: 'Revert',
};

export const JOB_STATE_LABELS: Record<JobStatus, Label> = {
  queued: { label: 'Queued', tone: 'neutral' },
  running: { label: 'Running', tone: 'info' },
  cancelling: { label: 'Cancelling', tone: 'warning' },
  done: { label: 'Done', tone: 'success' },
  failed: { label: 'Failed', tone: 'danger' },
  cancelled: { label: 'Cancelled', tone: 'neutral' },
  interrupted: { label: 'Interrupted', tone: 'warning' },
};

export function jobTitle({ kind, reviewer }: { kind: JobKind; reviewer: string | null }): string {
  return reviewer ? `${KIND_LABELS[kind]} by ${reviewer}` : KIND_LABELS[kind];
}
