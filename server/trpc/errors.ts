import { TRPCError, type TRPC_ERROR_CODE_KEY } from '@trpc/server';
import { ZodError } from 'zod';
import { explanationOf, LedgerError, type ErrorCode } from '@/server/errors';

const TRPC_CODES: Record<ErrorCode, TRPC_ERROR_CODE_KEY> = {
  invalid_input: 'BAD_REQUEST',
  not_found: 'NOT_FOUND',
  refused: 'BAD_REQUEST',
  stale: 'CONFLICT',
  forbidden: 'FORBIDDEN',
  busy: 'CONFLICT',
  too_large: 'PAYLOAD_TOO_LARGE',
  stopped: 'CONFLICT',
  nothing_to_review: 'BAD_REQUEST',
  not_configured: 'PRECONDITION_FAILED',
  agent_failed: 'BAD_GATEWAY',
  unavailable: 'BAD_GATEWAY',
  storage_failed: 'INTERNAL_SERVER_ERROR',
};

/** The ledger's own error behind a failed call, if there is one. */
export function ledgerErrorOf(error: unknown): LedgerError | null {
  if (!(error instanceof TRPCError)) return explanationOf(error);
  if (error.code === 'BAD_REQUEST' && error.cause instanceof ZodError)
    return invalidInput(error.cause);
  return explanationOf(error.cause);
}

export function toTrpcError(error: LedgerError): TRPCError {
  return new TRPCError({ code: TRPC_CODES[error.code], message: error.message, cause: error });
}

export function invalidInput({ issues }: ZodError): LedgerError {
  const oversized = issues.find((issue) => issue.code === 'custom' && issue.params?.tooLarge);
  const causes = (oversized ? [oversized] : issues.slice(0, 5)).map(({ path, message }) =>
    path.length > 0 ? `${path.join('.')}: ${message}` : message,
  );
  const message = `${causes.join('; ')}.`;

  return oversized
    ? new LedgerError(
        'too_large',
        message,
        'Shorten it, or put it in a file of the project and name that.',
      )
    : new LedgerError('invalid_input', message, 'Correct the input and try again.');
}
