import { QueryClientProvider } from '@tanstack/react-query';
import { createContext, use, useEffect, useLayoutEffect, useState, type ReactNode } from 'react';
import { watchKey } from './key';
import { watchLedger } from './live-updates';
import { createQueries } from './query-client';
import { createLedgerClient, TRPCProvider } from './trpc';

const ReachableContext = createContext(true);

export function useServerReachable(): boolean {
  return use(ReachableContext);
}

export function ApiProvider({ children }: { children: ReactNode }): ReactNode {
  const [client] = useState(createLedgerClient);
  const [{ queryClient, refresh, refreshHidden }] = useState(createQueries);
  const [reachable, setReachable] = useState(true);

  // A layout effect, so that the key is stored before the children's first requests.
  useLayoutEffect(() => watchKey(() => void refresh()), [refresh]);

  useEffect(
    () =>
      watchLedger(client, (news) => {
        setReachable(news === 'changed');
        if (news === 'changed') void (document.hidden ? refreshHidden() : refresh());
      }),
    [client, refresh, refreshHidden],
  );

  return (
    <QueryClientProvider client={queryClient}>
      <TRPCProvider trpcClient={client} queryClient={queryClient}>
        <ReachableContext value={reachable}>{children}</ReachableContext>
      </TRPCProvider>
    </QueryClientProvider>
  );
}
