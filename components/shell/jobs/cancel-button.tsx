import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { Button } from '@/components/ui/button';
import { jobTitle } from '@/machines/job/title';
import type { JobSummary } from './types';

export function CancelButton({ job }: { job: JobSummary }): ReactNode {
  const cancel = useMutation(useTRPC().jobs.cancel.mutationOptions());

  return (
    <Button
      size="sm"
      aria-label={`Cancel: ${jobTitle(job)}`}
      pending={cancel.isPending || job.state === 'cancelling'}
      onClick={() => cancel.mutate({ jobId: job.id })}
    >
      Cancel
    </Button>
  );
}
