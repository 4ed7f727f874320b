import type { RouterOutputs } from '@/components/api/trpc';

export type Job = RouterOutputs['jobs']['get'];
export type JobSummary = RouterOutputs['jobs']['list'][number];
