import type { Tab } from '@/components/problem/actions';
import type { Point, Problem } from '@/components/problem/types';

/** The points that have a card of their own. */
export function keysOnCards({ cards }: Problem): string[] {
  return cards.flatMap((card) => (card.kind === 'point' ? card.key : []));
}

/** Whether the queue has a card for the point, or for one that it is merged into. */
export function hasCard({ cards, board }: Problem, { key }: Point): boolean {
  const leaders = board
    .filter(({ duplicates }) => duplicates.includes(key))
    .map((each) => each.key);
  return cards.some((card) => card.kind === 'point' && [key, ...leaders].includes(card.key));
}

/** Reviews is for asking and pasting, so the cards come between only when they are all that is left. */
export function showsQueue({ roundState }: Problem, tab: Tab): boolean {
  return tab !== 'activity' && (tab !== 'reviews' || roundState === 'needsRuling');
}

/** The cards without those that the person left unsettled in deciding. */
export function cardsWaiting({ cards }: Problem): number {
  return cards.filter(({ waits }) => waits).length;
}
