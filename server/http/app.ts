import { fetchRequestHandler } from '@trpc/server/adapters/fetch';
import { Hono, type Context } from 'hono';
import { LedgerError } from '@/server/errors';
import type { Ledger } from '@/server/ledger';
import { createContext } from '@/server/trpc/context';
import { appRouter } from '@/server/trpc/router';
import { channelOf } from './channel';
import {
  limitRequestSize,
  requireLedgerHeader,
  requireLoopbackHost,
  requireOwnOrigin,
} from './guards';
import { refusal } from './refusal';
import { IDENTITY_PATH, identityOf } from './running-server';
import { securityHeaders } from './security-headers';
import { workspace } from './workspace';

export function createApp(ledger: Ledger, webFolder: string): Hono {
  return new Hono()
    .use(securityHeaders, requireLoopbackHost, requireLedgerHeader, limitRequestSize)
    .get(IDENTITY_PATH, requireOwnOrigin, (c) =>
      c.json(identityOf(ledger.project, c.req.query('challenge'))),
    )
    .all('/trpc/*', requireOwnOrigin, (c) => callRouter(ledger, c))
    .route('/', workspace(webFolder))
    .notFound((c) =>
      refusal(
        c,
        404,
        new LedgerError(
          'not_found',
          `Nothing answers ${c.req.method} ${c.req.path}.`,
          'Check the method and the address. The API is at /trpc.',
        ),
      ),
    );
}

function callRouter(ledger: Ledger, c: Context): Promise<Response> {
  const channel = channelOf(c);
  const key = c.req.header('Authorization')?.match(/^Bearer +(\S+)$/i)?.[1];

  return fetchRequestHandler({
    endpoint: '/trpc',
    req: c.req.raw,
    router: appRouter,
    // Lets a query with a long input, such as a reply to preview, travel as a POST.
    allowMethodOverride: true,
    createContext: () => createContext(ledger, { channel, key }),
  });
}
