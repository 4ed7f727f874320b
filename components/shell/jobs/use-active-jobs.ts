import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useTRPC } from '@/components/api/trpc';
import type { JobSummary } from './types';

const PHASE_POLL_MS = 1000;
const MOST_JOBS = 500;

/** Every job under way in the ledger. A job's phase is outside the log, so it is polled. */
export function useActiveJobs(): UseQueryResult<JobSummary[], unknown> {
  return useQuery(
    useTRPC().jobs.list.queryOptions(
      { active: true, limit: MOST_JOBS },
      { refetchInterval: ({ state }) => (state.data?.length ? PHASE_POLL_MS : false) },
    ),
  );
}
