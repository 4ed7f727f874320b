import { cardsWaiting } from '@/components/problem/settle/cards';
import type { Point, Problem } from '@/components/problem/types';
import { plural } from '@/components/ui/format';
import { primaryName, reviewerLabel, type Disagreement } from './participants';

export const OUTCOMES = {
  accept: 'Accepted',
  reject: 'Rejected',
  own: 'Answered in your own words',
  defer: 'Deferred',
  withdrawn: 'Withdrawn',
  ruling: 'Ruled on',
  misread: 'Misread',
} satisfies Record<NonNullable<Disagreement['resolution']>, string>;

/** Every point can be settled while a card still waits, such as a question. As in the plot, a point that was dropped and forgotten is not counted. */
export function settledTally(problem: Problem): string {
  const cards = cardsWaiting(problem);
  const points = problem.board.filter(
    ({ dropped, settled, status, isFinding }) =>
      !isFinding && !(dropped && settled && status === 'open'),
  );
  const tally = `${points.filter(({ settled }) => settled).length} of ${points.length} settled`;
  return cards === 0 ? tally : `${tally} · ${plural(cards, 'card')} for you`;
}

export function rulingPhrase(
  problem: Problem,
  { side, reviewer }: { side: string; reviewer: string | null },
): string {
  if (reviewer) return `You went with ${reviewerLabel(problem, reviewer)}`;
  if (side === 'primary') return `You went with ${primaryName(problem)}`;

  return side === 'answer' ? 'You ruled with a saved answer' : 'You made your own call';
}

/** Why a point's status is not what the primary says, or what it first appears. */
export function statusNote(point: Point): string | null {
  const { unconfirmedClaim, status, settled, dropped, raisedBy, highlights } = point;

  if (unconfirmedClaim === 'decided') {
    return 'The primary calls this decided, but only your ruling decides a point.';
  }
  if (unconfirmedClaim === 'agreed' && status === 'disputed') {
    return 'The primary calls this agreed, but an objection stands.';
  }
  if (status === 'open' && highlights.some(({ kind }) => kind === 'unclear')) {
    return 'A reviewer’s words on it are unclear.';
  }
  if (status === 'open' && settled) {
    return dropped && !raisedBy ? 'The primary dropped it.' : 'You closed the objections to it.';
  }
  if (unconfirmedClaim === 'agreed') {
    return 'The primary calls this agreed, but no reviewer has confirmed it.';
  }
  return dropped && !settled ? 'The primary left it out, so it waits for you.' : null;
}
