import type { Context } from 'hono';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import type { LedgerError } from '@/server/errors';

/** The body of every error that the server gives before a request reaches the router. */
export function refusal(c: Context, status: ContentfulStatusCode, error: LedgerError): Response {
  return c.json({ detail: error.message, code: error.code, fix: error.fix }, status);
}
