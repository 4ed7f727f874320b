import { LedgerError } from '@/server/errors';
import type { Outputs } from './api';

export type Job = Outputs['jobs']['get'];

/** Turns any ending but a good one into the error that the job recorded. */
export function requireDone(job: Job): Job {
  if (job.state === 'done') return job;

  const { code, cause, fix } = job.error ?? {
    code: 'agent_failed',
    cause: `Job ${job.id} is ${job.state}.`,
    fix: 'Start it again.',
  };
  throw new LedgerError(code, cause, fix);
}
