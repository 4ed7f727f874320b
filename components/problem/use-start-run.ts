import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import { useTRPCClient } from '@/components/api/trpc';
import type { PrimaryStage } from './types';

/** One turn of the primary or of a reviewer's runner, or all that needs no person. */
export type Run = { stage: PrimaryStage } | { reviewer: string } | { propose: boolean };

export function useStartRun(
  problemId: number,
  { inlineError = false } = {},
): UseMutationResult<unknown, Error, Run & { model?: string }> {
  const client = useTRPCClient();

  return useMutation({
    meta: { inlineError },
    mutationFn: ({ model, ...run }: Run & { model?: string }) => {
      if ('stage' in run) return client.primary[run.stage].mutate({ problemId, model });
      return 'reviewer' in run
        ? client.reviews.run.mutate({ problemId, model, ...run })
        : client.rounds.go.mutate({ problemId, model, ...run });
    },
  });
}
