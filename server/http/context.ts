import type { Context } from 'hono';
import type { Ledger } from '@/server/ledger';
import { createContext, type Context as CallContext } from '@/server/trpc/context';

/** Who a request comes from, as the router wants it. */
export function contextOf(ledger: Ledger, c: Context): Promise<CallContext> {
  const tree = Buffer.from(c.req.header('X-Ledger-Tree') ?? '', 'base64url').toString();
  const onlyReads = c.req.header('X-Ledger-Only-Reads') === '1';
  return createContext(ledger, { channel: channelOf(c), key: bearerOf(c), tree, onlyReads });
}

export function bearerOf(c: Context): string | undefined {
  return c.req.header('Authorization')?.match(/^Bearer +(\S+)$/i)?.[1];
}

/** The CLI and the MCP server say who they are, so that a call is recorded alike by either route. */
function channelOf(c: Context): 'web' | 'api' | 'cli' | 'mcp' {
  if (c.req.header('Sec-Fetch-Site') === 'same-origin') return 'web';

  const stated = c.req.header('X-Ledger-Channel');
  return stated === 'cli' || stated === 'mcp' ? stated : 'api';
}
