import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import { useTRPCClient } from '@/components/api/trpc';
import type { PrimaryStage } from './types';

/** One turn of the primary, or of one reviewer's runner. */
export type Run = { stage: PrimaryStage } | { reviewer: string };

export function useStartRun(
  problemId: number,
  { inlineError = false } = {},
): UseMutationResult<unknown, Error, Run & { model?: string }> {
  const client = useTRPCClient();

  return useMutation({
    meta: { inlineError },
    mutationFn: ({ model, ...run }: Run & { model?: string }) =>
      'reviewer' in run
        ? client.reviews.run.mutate({ problemId, reviewer: run.reviewer, model })
        : client.primary[run.stage].mutate({ problemId, model }),
  });
}
