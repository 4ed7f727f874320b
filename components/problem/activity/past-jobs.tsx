import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { QueryView } from '@/components/api/query-view';
import { useTRPC } from '@/components/api/trpc';
import { JobPanel } from '@/components/shell/jobs/job-panel';
import { JobBadge } from '@/components/shell/jobs/job-status';
import type { JobSummary } from '@/components/shell/jobs/types';
import { Button } from '@/components/ui/button';
import { Card } from '@/components/ui/card';
import { RelativeTime } from '@/components/ui/relative-time';
import { jobTitle } from '@/machines/job/title';
import { ExpandableRow } from './expandable-row';

const FIRST_JOBS = 10;
const MOST_JOBS = 500;

export function PastJobs({ problemId }: { problemId: number }): ReactNode {
  const [limit, setLimit] = useState(FIRST_JOBS);
  const query = useQuery(
    useTRPC().jobs.list.queryOptions(
      { problemId, active: false, limit },
      { placeholderData: keepPreviousData },
    ),
  );

  const older = query.data?.length === limit && limit < MOST_JOBS && (
    <Button size="sm" onClick={() => setLimit(MOST_JOBS)}>
      Show older jobs
    </Button>
  );

  return (
    <QueryView query={query}>
      {(jobs) => (
        <Card flush title="Past jobs" footer={older} className="overflow-hidden">
          {jobs.length === 0 ? (
            <p className="text-muted px-4 py-3 text-sm">No job has ended on this problem yet.</p>
          ) : (
            <ol aria-label="Past jobs" className="divide-y">
              {jobs.map((job) => (
                <JobRow key={job.id} job={job} />
              ))}
            </ol>
          )}
        </Card>
      )}
    </QueryView>
  );
}

function JobRow({ job }: { job: JobSummary }): ReactNode {
  const aside = (
    <span className="text-faint flex items-center gap-2 text-xs">
      <span className="font-mono">{job.id}</span> · <RelativeTime at={job.queuedAt} />{' '}
      <JobBadge job={job} />
    </span>
  );

  return (
    <ExpandableRow title={jobTitle(job)} aside={aside}>
      <JobPanel jobId={job.id} />
    </ExpandableRow>
  );
}
