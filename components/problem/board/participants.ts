import type { Point, Problem, UnclearPassage } from '@/components/problem/types';

export type HeldStance = Point['stances'][number];
export type Disagreement = Point['disagreements'][number];
type UnclearEntry = Extract<Point['highlights'][number], { kind: 'unclear' }>;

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

/** A stance's words, with the reviewer's earlier ones if it is an objection that may lean on them. */
export function argumentOf({ disagreements }: Point, { replyId, reason }: HeldStance): string {
  return disagreements.find(({ objection }) => objection?.replyId === replyId)?.argument ?? reason;
}

/** The reviewer's unclear words on a point that wait to be placed, or that are its last on it. */
export function unclearWordsOf(problem: Problem, point: Point, reviewer: string): UnclearEntry[] {
  const lastStanceAt = stanceOf(point, reviewer)?.depth ?? 0;

  return point.highlights
    .filter((entry) => entry.kind === 'unclear')
    .filter((entry) => entry.reviewer === reviewer)
    .filter((entry) => entry.depth >= lastStanceAt || waitingAs(problem, point, entry));
}

/** Undefined once a ruling has answered the words. */
export function waitingAs(
  { unclear }: Problem,
  { key }: Point,
  { replyId, line, text }: UnclearEntry,
): UnclearPassage | undefined {
  return unclear.find(
    (each) =>
      each.key === key && each.replyId === replyId && each.line === line && each.text === text,
  );
}

/** The words with which this reviewer put the point on the board, if it did. */
export function concernOf(
  point: Point,
  reviewer: string,
): Extract<Point['highlights'][number], { kind: 'raised' }> | undefined {
  return point.highlights
    .filter((entry) => entry.kind === 'raised')
    .find((entry) => entry.reviewer === reviewer);
}
