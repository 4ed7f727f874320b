import type { Context } from 'hono';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { messageOf, type ErrorCode } from '@/server/errors';
import { ledgerErrorOf } from '@/server/trpc/errors';
import { refusal } from '../refusal';

/** The Go program has four statuses for failure, and an unknown id is bad input like any other. */
const STATUSES: Record<ErrorCode, ContentfulStatusCode> = {
  invalid_input: 400,
  not_found: 400,
  refused: 400,
  stale: 400,
  busy: 400,
  too_large: 400,
  stopped: 400,
  nothing_to_review: 400,
  not_configured: 400,
  forbidden: 403,
  agent_failed: 502,
  unavailable: 502,
  storage_failed: 500,
};

export function failure(thrown: unknown, c: Context): Response {
  const error = ledgerErrorOf(thrown);
  if (error) return refusal(c, STATUSES[error.code], error);
  return c.json({ detail: messageOf(thrown) }, 500);
}
