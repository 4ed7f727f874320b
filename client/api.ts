import type { TRPCClient } from '@trpc/client';
import {
  createTRPCRecursiveProxy,
  type inferRouterInputs,
  type inferRouterOutputs,
} from '@trpc/server';
import type { AppRouter } from '@/server/trpc/router';

export type Api = TRPCClient<AppRouter>;
export type Inputs = inferRouterInputs<AppRouter>;
export type Outputs = inferRouterOutputs<AppRouter>;

export interface Call {
  type: 'query' | 'mutation';
  path: string;
  input: unknown;
  signal?: AbortSignal;
}

export interface Transport {
  send: (call: Call) => Promise<unknown>;
  subscribe: (path: string, input: unknown, options?: object) => unknown;
}

/** tRPC's client interface. Its own links would wrap every `LedgerError`, and load `fetch`. */
export function createApi(transport: Transport): Api {
  return createTRPCRecursiveProxy<Api>(({ path: segments, args }) => {
    const [input, options] = args as [unknown, { signal?: AbortSignal } | undefined];
    const path = segments.slice(0, -1).join('.');
    const verb = segments.at(-1);

    if (verb === 'subscribe') return transport.subscribe(path, input, options);
    if (verb !== 'query' && verb !== 'mutate') {
      throw new TypeError(`${segments.join('.')}() should end in query, mutate or subscribe.`);
    }

    const type = verb === 'query' ? 'query' : 'mutation';
    return transport.send({ type, path, input, signal: options?.signal });
  });
}
