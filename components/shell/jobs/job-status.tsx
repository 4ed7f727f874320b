import type { ReactNode } from 'react';
import { Badge } from '@/components/ui/badge';
import { formatDuration } from '@/components/ui/format';
import { useNow } from '@/components/ui/use-now';
import { JOB_STATE_LABELS } from './labels';
import type { JobSummary } from './types';

export function JobBadge({ job }: { job: JobSummary }): ReactNode {
  const { label, tone } = JOB_STATE_LABELS[job.state];

  return <Badge tone={tone}>{label}</Badge>;
}

/** How long the job has taken, counting on while it runs. */
export function Elapsed({ job }: { job: JobSummary }): ReactNode {
  const since = Date.parse(job.startedAt ?? job.queuedAt);

  return (
    <span className="whitespace-nowrap tabular-nums">
      {job.endedAt ? formatDuration(Date.parse(job.endedAt) - since) : <Stopwatch since={since} />}
    </span>
  );
}

function Stopwatch({ since }: { since: number }): ReactNode {
  return <span role="timer">{formatDuration(useNow(1000) - since)}</span>;
}
