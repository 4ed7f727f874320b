import Link from 'next/link';
import type { ReactNode } from 'react';
import { openDialog } from '@/components/shell/dialogs';
import { problemHref } from '@/components/shell/navigation';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { ErrorNotice } from '@/components/ui/error-notice';
import { InlineCode } from '@/components/ui/inline-code';
import { Section } from '@/components/ui/section';
import { Spinner } from '@/components/ui/spinner';
import { jobTitle } from '@/machines/job/title';
import { CancelButton } from './cancel-button';
import { Elapsed } from './job-status';
import { JOB_STATE_LABELS } from './labels';
import type { JobSummary } from './types';
import { UsageLimits, useLimits } from './usage-limits';
import { useActiveJobs } from './use-active-jobs';

/** Every job under way in the ledger. Shows nothing when there is none and no pause. */
export function RunningJobs(): ReactNode {
  const isLimited = useLimits().length > 0;
  const query = useActiveJobs();

  if (query.isLoadingError) {
    return <ErrorNotice error={query.error} onRetry={() => void query.refetch()} />;
  }

  const jobs = query.data ?? [];
  if (jobs.length === 0)
    return (
      isLimited && (
        <div className="space-y-3">
          <UsageLimits />
        </div>
      )
    );

  const cancelAll = (
    <Button size="sm" variant="ghost" onClick={() => openDialog('cancelAll')}>
      Cancel all
    </Button>
  );

  return (
    <Section title="Running" meta={jobs.length} actions={cancelAll}>
      <UsageLimits />
      <Card flush>
        <ul className="divide-y">
          {jobs.map((job) => (
            <Row key={job.id} job={job} />
          ))}
        </ul>
      </Card>
    </Section>
  );
}

function Row({ job }: { job: JobSummary }): ReactNode {
  const [problem, ...others] = job.problems;
  const isWorking = job.state === 'running' && job.waitingRuns === 0;
  const standing = job.waitingRuns > 0 ? 'Waiting in the queue' : JOB_STATE_LABELS[job.state].label;

  return (
    <li className="flex items-center gap-3 px-4 py-2.5 text-sm">
      <Spinner className="text-info" />
      <div className="min-w-0 flex-1">
        {problem && (
          <Link
            href={problemHref(problem.id, job.kind === 'implement' ? 'decisions' : undefined)}
            className="block truncate font-medium hover:underline"
          >
            <bdi>
              <InlineCode text={problem.title} />
            </bdi>{' '}
            <span className="text-faint font-normal">#{problem.id}</span>
            {others.length > 0 && ` and ${others.length} more`}
          </Link>
        )}
        <p className="text-faint truncate text-xs">
          {jobTitle(job)} · {(isWorking && job.phase) || standing}
        </p>
      </div>
      <span className="text-faint text-xs">
        <Elapsed job={job} />
      </span>
      <CancelButton job={job} />
    </li>
  );
}
