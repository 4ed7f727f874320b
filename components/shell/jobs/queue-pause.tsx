import { useMutation, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { CirclePause } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTRPC, type RouterOutputs } from '@/components/api/trpc';
import { Button } from '@/components/ui/button';
import { Callout } from '@/components/ui/callout';
import { RelativeTime } from '@/components/ui/relative-time';

const PAUSE_POLL_MS = 1000;

/** A pause begins with an event, but resuming leaves none, so it is polled until it ends. */
export function useQueue(): UseQueryResult<RouterOutputs['jobs']['queue'], unknown> {
  return useQuery(
    useTRPC().jobs.queue.queryOptions(undefined, {
      refetchInterval: ({ state }) => (state.data?.paused ? PAUSE_POLL_MS : false),
    }),
  );
}

/** Shows nothing unless the queue is paused. */
export function QueuePause(): ReactNode {
  const paused = useQueue().data?.paused;
  const resume = useMutation(useTRPC().jobs.resumeQueue.mutationOptions());
  if (!paused) return null;

  const action = (
    <Button size="sm" pending={resume.isPending} onClick={() => resume.mutate()}>
      Resume
    </Button>
  );

  return (
    <Callout
      tone="warning"
      icon={CirclePause}
      title="The queue is paused"
      actions={action}
      fix={paused.reason}
    >
      <p>
        Paused <RelativeTime at={paused.since} />. No agent starts until you resume.
      </p>
    </Callout>
  );
}
