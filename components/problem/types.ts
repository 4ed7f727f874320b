import type { RouterInputs, RouterOutputs } from '@/components/api/trpc';

export type Problem = RouterOutputs['problems']['get'];
export type ProblemSummary = RouterOutputs['problems']['list'][number];
export type Point = Problem['board'][number];
export type Card = Problem['cards'][number];
export type CheckedQuote = Point['evidence'][number];
export type Analysis = NonNullable<Problem['analysis']>;
export type Reviewer = Problem['reviewers'][number];
export type UnclearPassage = Problem['unclear'][number];
export type Job = Problem['activeJobs'][number];
export type PrimaryStage = RouterInputs['primary']['copyPrompt']['stage'];

export interface ProblemDialogProps {
  problem: Problem;
  onClose: () => void;
}
