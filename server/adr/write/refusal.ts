import { LedgerError } from '@/server/errors';

export function notDecided(problemId: number): LedgerError {
  return new LedgerError(
    'refused',
    `Problem #${problemId} has no approved decision to export.`,
    'Select an alternative and approve it first.',
  );
}
