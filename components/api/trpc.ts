import {
  createTRPCClient,
  httpLink,
  httpSubscriptionLink,
  splitLink,
  type TRPCClient,
} from '@trpc/client';
import type { inferRouterInputs, inferRouterOutputs } from '@trpc/server';
import { createTRPCContext } from '@trpc/tanstack-react-query';
import type { AppRouter } from '@/server/trpc/router';
import { readKey } from './key';

export type RouterInputs = inferRouterInputs<AppRouter>;
export type RouterOutputs = inferRouterOutputs<AppRouter>;
export type LedgerClient = TRPCClient<AppRouter>;

/**
 * With `const trpc = useTRPC()`, read through `useQuery(trpc.ledger.info.queryOptions())` and write
 * through `useMutation(trpc.….mutationOptions())`. Nothing needs invalidating by hand; see
 * query-client.ts for what every query and mutation does.
 */
export const { TRPCProvider, useTRPC, useTRPCClient } = createTRPCContext<AppRouter>();

const url = '/trpc';

export function createLedgerClient(): LedgerClient {
  return createTRPCClient<AppRouter>({
    links: [
      splitLink({
        condition: (operation) => operation.type === 'subscription',
        true: httpSubscriptionLink({ url }),
        // Not batched: requests are cheap on loopback, and a slow one must not hold up the rest.
        // Always POST, because a preview's input can be longer than an address may be.
        false: httpLink({ url, headers: requestHeaders, methodOverride: 'POST' }),
      }),
    ],
  });
}

export function requestHeaders(): Record<string, string> {
  const key = readKey();

  return { 'X-Ledger': '1', ...(key && { Authorization: `Bearer ${key}` }) };
}
