import { LedgerError } from '@/server/errors';
import type { FinishedRun } from './types';

/** For work to throw when it cannot go on without a run that failed. */
export function failureOf({ failure }: FinishedRun): LedgerError {
  const cause = failure?.message ?? 'The run gave no answer that could be used.';
  return new LedgerError('agent_failed', cause, failure?.fix ?? 'Try again.');
}
