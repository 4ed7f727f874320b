import { isDue, latestStancesOn, standingUnclear, statusOf, unsettledPoints } from './board';
import type { RoundState } from './chart';
import type { RoundContext } from './context';

export type CycleMove = 'analyse' | 'review' | 'needsAnswers' | 'needsPlacing' | 'nothingToReview';

/** What automatic rounds do next, or why they cannot go on. */
export function nextCycleMove({ value, context }: RoundState): CycleMove {
  switch (value) {
    case 'new':
    case 'repliesIn':
      return 'analyse';
    case 'reviewing':
      return 'review';
    case 'awaitingAnswers':
      return 'needsAnswers';
    default:
      // The person could rule now, but has asked for rounds: reviewers get to answer the primary.
      if (unsettledPoints(context).length > 0) return 'review';
      return standingUnclear(context).length > 0 ? 'needsPlacing' : 'nothingToReview';
  }
}

/** The reviewers that an automatic round still has to hear from. */
export function reviewersDue(context: RoundContext): string[] {
  return context.reviewers.filter((reviewer) => isDue(context, reviewer)).map(({ name }) => name);
}

/** Whether a point, position, status or stance differs. What a model claims does not count. */
export function boardMoved(before: RoundContext, after: RoundContext): boolean {
  return outlineOf(before) !== outlineOf(after);
}

function outlineOf(context: RoundContext): string {
  const outline = context.points.map((point) => [
    point.key,
    point.since,
    point.dropped,
    statusOf(context, point),
    latestStancesOn(context, point.key)
      .map(({ reviewer, stance }) => `${reviewer} ${stance}`)
      .sort(),
  ]);
  return JSON.stringify(outline);
}
