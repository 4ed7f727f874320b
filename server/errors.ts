/** Stable: scripts match on these, so a code is never renamed or given another meaning. */
export type ErrorCode =
  | 'invalid_input'
  | 'not_found'
  /** A decision rule forbids the action in the present state. */
  | 'refused'
  /** The caller acted on something that has changed since it was shown. */
  | 'stale'
  /** The action is the person's, and no valid key came with it. */
  | 'forbidden'
  | 'busy'
  | 'too_large'
  | 'not_configured'
  | 'agent_failed'
  /** Something outside this machine did not answer as it should. */
  | 'unavailable'
  | 'storage_failed';

/** The one error type. `message` gives the cause and `fix` what to do about it. */
export class LedgerError extends Error {
  override readonly name = 'LedgerError';

  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly fix: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
