import type { Context } from 'hono';

/** The CLI and the MCP server say who they are, so that a call is recorded alike by either route. */
export function channelOf(c: Context): 'web' | 'api' | 'cli' | 'mcp' {
  if (c.req.header('Sec-Fetch-Site') === 'same-origin') return 'web';

  const stated = c.req.header('X-Ledger-Channel');
  return stated === 'cli' || stated === 'mcp' ? stated : 'api';
}
