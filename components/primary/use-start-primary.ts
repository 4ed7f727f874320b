import { useMutation } from '@tanstack/react-query';
import { useTRPC } from '@/components/api/trpc';
import type { PrimaryStage } from '@/components/problem/types';

interface StartPrimary {
  start: (model?: string) => void;
  pending: boolean;
}

export function useStartPrimary(problemId: number, stage: PrimaryStage): StartPrimary {
  const trpc = useTRPC();
  const { mutate, isPending } = useMutation(trpc.primary[stage].mutationOptions());

  return { start: (model) => mutate({ problemId, model }), pending: isPending };
}
