import type { RouterOutputs } from '@/components/api/trpc';

export type Problem = RouterOutputs['problems']['get'];
export type ProblemSummary = RouterOutputs['problems']['list'][number];
export type Point = Problem['board'][number];
export type CheckedQuote = Point['evidence'][number];
