import { isTRPCClientError } from '@trpc/client';
import type { ErrorCode } from '@/server/errors';

export interface Failure {
  /** Present when the server refused the request. */
  code?: ErrorCode;
  message: string;
  fix?: string;
}

/** The cause and the fix of anything that was thrown. A `{ message, fix }` passes through. */
export function describeFailure(error: unknown): Failure {
  if (!isTRPCClientError(error)) {
    return hasMessage(error)
      ? { message: error.message, fix: error.fix }
      : { message: String(error) };
  }

  const data = error.data as { ledger?: { code: ErrorCode; fix: string } | null } | undefined;
  if (data) return { message: error.message, ...data.ledger };

  return {
    message: 'The server did not answer the request.',
    fix: 'Check that it is still running in its terminal, then try again.',
  };
}

function hasMessage(error: unknown): error is Failure {
  return typeof error === 'object' && error !== null && 'message' in error;
}
