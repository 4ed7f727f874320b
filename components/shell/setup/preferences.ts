import { useMutation, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useTRPC, type RouterInputs, type RouterOutputs } from '@/components/api/trpc';

export type Setup = RouterOutputs['settings']['setup'];
export type Scope = NonNullable<Setup['primarySource']>;
export type Preferences = RouterInputs['settings']['updatePreferences']['values'];

/** Commands change in a terminal and leave no event, so coming back to the window asks again. */
export function useSetup(): UseQueryResult<Setup, unknown> {
  const trpc = useTRPC();
  return useQuery(trpc.settings.setup.queryOptions(undefined, { refetchOnWindowFocus: true }));
}

export interface Saving {
  /** Resolves to whether the values were saved. */
  save: (values: Preferences) => Promise<boolean>;
  pending: boolean;
  error: unknown;
}

export function useSavePreferences(scope: Scope, { inlineError = false } = {}): Saving {
  const trpc = useTRPC();
  const update = useMutation(
    trpc.settings.updatePreferences.mutationOptions({ meta: { inlineError } }),
  );

  return {
    save: (values) =>
      update.mutateAsync({ scope, values }).then(
        () => true,
        () => false,
      ),
    pending: update.isPending,
    error: update.error,
  };
}
