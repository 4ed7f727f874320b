import type { Label } from '@/components/ui/tone';
import type { JobStatus } from '@/machines/job/chart';

export const JOB_STATE_LABELS: Record<JobStatus, Label> = {
  queued: { label: 'Queued', tone: 'neutral' },
  running: { label: 'Running', tone: 'info' },
  cancelling: { label: 'Cancelling', tone: 'warning' },
  done: { label: 'Done', tone: 'success' },
  failed: { label: 'Failed', tone: 'danger' },
  cancelled: { label: 'Cancelled', tone: 'neutral' },
  interrupted: { label: 'Interrupted', tone: 'warning' },
};
