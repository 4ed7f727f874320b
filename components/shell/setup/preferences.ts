import { useMutation, useQuery, type UseQueryResult } from '@tanstack/react-query';
import {
  useTRPC,
  useTRPCClient,
  type LedgerClient,
  type RouterInputs,
  type RouterOutputs,
} from '@/components/api/trpc';

export type Setup = RouterOutputs['settings']['setup'];
export type Scope = NonNullable<Setup['primarySource']>;
export type Preferences = RouterInputs['settings']['updatePreferences']['values'];

/** Commands change in a terminal and leave no event, so coming back to the window asks again. */
export function useSetup(refetchInterval?: number): UseQueryResult<Setup, unknown> {
  const trpc = useTRPC();
  return useQuery(
    trpc.settings.setup.queryOptions(undefined, { refetchOnWindowFocus: true, refetchInterval }),
  );
}

/** A refusal names the field on the page, and not the key in the file. */
export async function savePreferences(
  api: LedgerClient,
  scope: Scope,
  values: Preferences,
): Promise<Setup> {
  try {
    return await api.settings.updatePreferences.mutate({ scope, values });
  } catch (error) {
    const { withLabels } = await import('./field-labels');
    if (error instanceof Error) error.message = withLabels(error.message);
    throw error;
  }
}

export interface Saving {
  /** Resolves to whether the values were saved. */
  save: (values: Preferences) => Promise<boolean>;
  pending: boolean;
  error: unknown;
}

export function useSavePreferences(scope: Scope, { inlineError = false } = {}): Saving {
  const api = useTRPCClient();
  const update = useMutation({
    mutationFn: (values: Preferences) => savePreferences(api, scope, values),
    meta: { inlineError },
  });

  return {
    save: (values) =>
      update.mutateAsync(values).then(
        () => true,
        () => false,
      ),
    pending: update.isPending,
    error: update.error,
  };
}
