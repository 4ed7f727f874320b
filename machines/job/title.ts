import type { JobKind } from './events';

const KIND_LABELS: Record<JobKind, string> = {
  analyse: 'Analysis',
  review: 'Review',
  cycle: 'Automatic rounds',
  finalise: 'Final proposal',
  implement: 'Implementation',
  compare: 'Review of the work',
  apply: 'Applying the work',
  revert: 'Revert',
};

export function jobTitle({ kind, reviewer }: { kind: JobKind; reviewer: string | null }): string {
  return reviewer ? `${KIND_LABELS[kind]} by ${reviewer}` : KIND_LABELS[kind];
}
