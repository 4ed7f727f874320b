import type { Job, Problem } from '../types';

/** The active jobs that belong to the debate. An implementation shows under Decisions. */
export function debateJobs({ activeJobs }: Problem): Job[] {
  return activeJobs.filter(isDebateJob);
}

export function isDebateJob({ kind }: Job): boolean {
  return !['implement', 'apply', 'revert', 'compare'].includes(kind);
}
