import { useQuery } from '@tanstack/react-query';
import { RotateCcw } from 'lucide-react';
import type { ReactNode } from 'react';
import { QueryView } from '@/components/api/query-view';
import { useTRPC } from '@/components/api/trpc';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { CodeBlock } from '@/components/ui/code-block';
import { Disclosure } from '@/components/ui/disclosure';
import { plural } from '@/components/ui/format';
import { Spinner } from '@/components/ui/spinner';
import { describeUsage } from '@/components/problem/usage/wording';
import { jobTitle } from '@/machines/job/title';
import { CancelButton } from './cancel-button';
import { Elapsed, JobBadge } from './job-status';
import { JOB_STATE_LABELS } from './labels';
import { LiveOutput } from './live-output';
import { RunNotes, RunNotices } from './run-notes';
import type { Job } from './types';
import { UsageLimits } from './usage-limits';

const OUTPUT_POLL_MS = 500;

interface JobPanelProps {
  jobId: string;
  /** Offered once the job has ended badly. */
  onRetry?: () => void;
}

export function JobPanel({ jobId, onRetry }: JobPanelProps): ReactNode {
  const query = useQuery(
    useTRPC().jobs.get.queryOptions(
      { jobId },
      { refetchInterval: ({ state }) => (state.data?.endedAt === null ? OUTPUT_POLL_MS : false) },
    ),
  );

  return (
    <QueryView query={query}>
      {(job) => (
        <div role="group" aria-label={jobTitle(job)} className="space-y-3 rounded-lg border p-3.5">
          <Heading job={job} onRetry={onRetry} />
          {job.endedAt ? <Ending job={job} /> : <Progress job={job} />}
          {job.runs.map((run) => (
            <RunNotes key={run.uid} job={job} run={run} />
          ))}
          <RunNotices runs={job.runs} />
          {job.endedAt && job.output && (
            <Disclosure title="Output">
              <CodeBlock text={job.output} label="output" />
            </Disclosure>
          )}
          <RunsAndUsage job={job} />
        </div>
      )}
    </QueryView>
  );
}

function Heading({ job, onRetry }: { job: Job; onRetry?: () => void }): ReactNode {
  return (
    <div className="flex min-h-7 flex-wrap items-center gap-x-2 gap-y-1 text-sm">
      {!job.endedAt && <Spinner className="text-info" />}
      <p className="min-w-0 font-semibold">{jobTitle(job)}</p>
      <span role="status" className="flex">
        <JobBadge job={job} />
      </span>
      <span className="text-faint mr-auto text-xs">
        <Elapsed job={job} />
      </span>
      {!job.endedAt && <CancelButton job={job} />}
      {job.error && onRetry && (
        <Button size="sm" icon={RotateCcw} onClick={onRetry}>
          Try again
        </Button>
      )}
    </div>
  );
}

function Progress({ job }: { job: Job }): ReactNode {
  const waiting = job.waitingRuns > 0 && `${plural(job.waitingRuns, 'run')} waiting in the queue`;

  return (
    <>
      <p aria-live="polite" className="text-muted text-sm empty:hidden">
        {[job.phase, waiting].filter(Boolean).join(' · ')}
      </p>
      {job.waitingRuns > 0 && <UsageLimits />}
      <LiveOutput text={job.output} />
    </>
  );
}

function Ending({ job }: { job: Job }): ReactNode {
  const { error, outcome, state } = job;

  return (
    <>
      {outcome && <p className="text-muted text-sm">{outcome}</p>}
      {error && (
        <Callout
          tone={JOB_STATE_LABELS[state].tone}
          title={<span className="whitespace-pre-line">{error.cause}</span>}
          fix={error.fix}
        />
      )}
    </>
  );
}

function RunsAndUsage({ job: { runs, usage, endedAt } }: { job: Job }): ReactNode {
  if (runs.length === 0) return null;

  const agents = new Set(runs.map(({ agent, model }) => (model ? `${agent} (${model})` : agent)));

  return (
    <p className="text-faint flex flex-wrap justify-between gap-x-4 text-xs">
      <span className="min-w-0">{[...agents].join(', ')}</span>
      <span className="tabular-nums">{describeUsage(usage, { soFar: !endedAt })}</span>
    </p>
  );
}
