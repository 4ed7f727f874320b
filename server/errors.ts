import { diskFaultOf } from './disk-faults';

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
  /** Long work was stopped on request. The message says what that has left. */
  | 'stopped'
  /** Only files that no reviewer is shown have changed. */
  | 'nothing_to_review'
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

/** A disk's fault is put in plain words, with Node's or SQLite's own in brackets. */
export function messageOf(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  const fault = diskFaultOf(error);
  return fault ? `${fault.cause} (${message})` : message;
}

/**
 * The error as a face shows it, or null for a fault in the program. Any access to a file can meet
 * a full or read-only disk, so that is explained here and not at each of them.
 */
export function explanationOf(error: unknown): LedgerError | null {
  if (error instanceof LedgerError) return error;

  const fault = diskFaultOf(error);
  if (!fault) return null;

  const message = `A file could not be used: ${messageOf(error)}.`;
  return new LedgerError('storage_failed', message, fault.fix, { cause: error });
}
