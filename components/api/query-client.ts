import { MutationCache, QueryClient } from '@tanstack/react-query';
import { toastError } from '@/components/ui/toast';
import { createRefresh } from './refresh';

declare module '@tanstack/react-query' {
  interface Register {
    queryMeta: {
      /** False leaves a query out of refreshes: one that is slow, or must stay as shown. */
      live?: boolean;
      /** True keeps it current in a hidden tab too, for the tab's title or a notification. */
      whileHidden?: boolean;
    };
    /** `inlineError: true` says that the caller shows the failure, so no toast does. */
    mutationMeta: { inlineError?: boolean };
  }
}

interface Queries {
  queryClient: QueryClient;
  refresh: () => Promise<void>;
  refreshHidden: () => Promise<void>;
}

/**
 * Every mutation refreshes the page's queries, and stays pending until they are in. By then its
 * component may be gone, and callbacks given to `mutate` are skipped: put what must follow a save
 * after `await mutateAsync()`, or in the options' `onSuccess`, which runs before the refresh.
 */
export function createQueries(): Queries {
  const mutationCache = new MutationCache({
    onError(error, _variables, _result, mutation) {
      if (!mutation.meta?.inlineError) toastError(error);
    },
    onSettled: (): Promise<void> => refresh(),
  });

  // The server is on this machine, so being offline is no obstacle. Nothing is retried: a refusal
  // would only come again, and a server that returns triggers a refresh.
  const requests = { networkMode: 'always', retry: false } as const;
  const queryClient = new QueryClient({
    mutationCache,
    defaultOptions: { queries: { ...requests, refetchOnWindowFocus: false }, mutations: requests },
  });
  const refresh = createRefresh(queryClient);
  const refreshHidden = createRefresh(queryClient, ({ meta }) => meta?.whileHidden === true);

  return { queryClient, refresh, refreshHidden };
}
