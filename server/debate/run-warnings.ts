import type { RunResult } from '@/server/agents/types';
import { MEBIBYTE } from '@/server/limits';

export type RunFacts = Pick<RunResult, 'truncated' | 'withoutSight'>;

/** What the person should know of the run behind a reply or an analysis. */
export function warningsOnRun(run: RunFacts | undefined, limitBytes: number): string[] {
  return [
    run?.truncated &&
      `The answer was longer than ${limitBytes / MEBIBYTE} MiB, so part of it was left out. Its end was kept.`,
    run?.withoutSight &&
      `It was written without sight of the code, as every attempt to read failed: ${run.withoutSight}`,
  ].filter((warning) => typeof warning === 'string');
}
