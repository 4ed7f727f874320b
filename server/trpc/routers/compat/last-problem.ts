import { z } from 'zod';
import type { Settings } from '@/server/config/settings';
import { LedgerError } from '@/server/errors';
import { id } from '../../inputs';

/** Without `problemId`, the problem that was last open in the workspace. */
export const onLastProblem = z.object({ problemId: id.optional() });

export function namedOrLast(settings: Settings, input: { problemId?: number }): number {
  const problemId = input.problemId ?? settings.last_problem_id;
  if (problemId !== null) return problemId;

  throw new LedgerError(
    'invalid_input',
    'No problem was named, and none has been opened in the workspace yet.',
    'Give the number of a problem.',
  );
}
