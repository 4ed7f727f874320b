import {
  isFinding,
  openDisagreements,
  reviewersOwing,
  standingUnclear,
  unsettledPoints,
} from './board';
import type { RoundContext } from './context';

export type Turn = 'primary' | 'reviewers' | 'person' | 'nobody';

/** Who can move the board next. The primary's questions are apart: they hold up nobody else. */
export function whoseTurn(context: RoundContext): Turn {
  const points = unsettledPoints(context);
  const isUnclear = standingUnclear(context).length > 0;
  const isUnsettled = points.length > 0 || isUnclear;
  const hasPrimary = !context.isPlan;

  // On a settled board, answers and replies go straight into the final proposal.
  const answerIsNews = isUnsettled && hasUnread(context, 'answer') && !context.roundsAreOver;
  if (hasPrimary && (context.inputs.length > 0 || answerIsNews)) return 'primary';
  if (reviewersOwing(context).length > 0) return 'reviewers';
  if (hasPrimary && isUnsettled && hasUnread(context, 'reply')) return 'primary';

  // A finding is fixed or accepted with the work, and has no card in the debate.
  const hasCard = isUnclear || !points.every(isFinding) || openDisagreements(context).length > 0;
  return hasCard ? 'person' : 'nobody';
}

/** Whether there is one that the primary has not yet been given. */
export function hasUnread({ unconsumed }: RoundContext, kind: 'reply' | 'answer'): boolean {
  return unconsumed.some((each) => each.kind === kind);
}
