import type { Point, Problem } from '@/components/problem/types';

export type HeldStance = Point['stances'][number];
export type Disagreement = Point['disagreements'][number];

/** A column of the board. As in the API, a null `reviewer` is the primary. */
export interface Participant {
  reviewer: string | null;
  label: string;
}

export function primaryName({ analysis, primary }: Problem): string {
  return analysis?.author ?? primary?.name ?? 'the primary';
}

export function reviewerLabel({ reviewers }: Problem, name: string): string {
  return reviewers.find((each) => each.name === name)?.label ?? name;
}

/** The primary, then every reviewer that is on the panel or has ever replied. */
export function participantsOf(problem: Problem): Participant[] {
  const reviewers = problem.reviewers
    .filter(({ name, onPanel }) => onPanel || problem.replies.some((r) => r.reviewer === name))
    .map(({ name, label }) => ({ reviewer: name, label }));

  return [{ reviewer: null, label: primaryName(problem) }, ...reviewers];
}

export function stanceOf(point: Point, reviewer: string): HeldStance | undefined {
  return point.stances.find((each) => each.reviewer === reviewer);
}

/** The words with which this reviewer put the point on the board, if it did. */
export function concernOf(
  point: Point,
  reviewer: string,
): Extract<Point['history'][number], { kind: 'raised' }> | undefined {
  return point.history
    .filter((entry) => entry.kind === 'raised')
    .find((entry) => entry.reviewer === reviewer);
}
