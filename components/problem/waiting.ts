import type { Tab } from './actions';
import type { Job, Point, Problem, Reviewer } from './types';

export function reviewersAwaited({ reviewers }: Problem): Reviewer[] {
  return reviewers.filter(({ owesReply }) => owesReply);
}

export function latestReplyOf(
  { replies }: Problem,
  name: string,
): Problem['replies'][number] | undefined {
  return replies.findLast(({ reviewer }) => reviewer === name);
}

/** Whether the queue has a card for the point, or for one that it is merged into. */
export function hasCard({ cards, board }: Problem, { key }: Point): boolean {
  const leaders = board
    .filter(({ duplicates }) => duplicates.includes(key))
    .map((each) => each.key);
  return cards.some((card) => card.kind === 'point' && [key, ...leaders].includes(card.key));
}

/** The active jobs that belong to the debate. An implementation shows under Decisions. */
export function debateJobs({ activeJobs }: Problem): Job[] {
  return activeJobs.filter(isDebateJob);
}

export function isDebateJob({ kind }: Job): boolean {
  return !['implement', 'apply', 'revert', 'compare'].includes(kind);
}

export function canRunRounds({ primary, reviewers }: Problem): boolean {
  const hasRunner = reviewers.some(({ onPanel, runner }) => onPanel && runner === 'approved');
  return primary?.kind === 'command' && hasRunner;
}

/** This problem's reviewers, and any other that has a part in its debate. */
export function reviewersOf({ reviewers, replies, withdrawnReplies }: Problem): Reviewer[] {
  const replied = new Set([...replies, ...withdrawnReplies].map(({ reviewer }) => reviewer));
  return reviewers.filter(({ name, onPanel }) => onPanel || replied.has(name));
}

export function canRevisit({ takes, memory }: Problem): boolean {
  return takes.includes('problem.superseded') && !memory.revisitedIn;
}

/** Reviews is for asking and pasting, so the cards come between only when they are all that is left. */
export function showsQueue({ roundState }: Problem, tab: Tab): boolean {
  return tab !== 'activity' && (tab !== 'reviews' || roundState === 'needsRuling');
}

/** The cards without those that the person left unsettled in deciding. */
export function cardsWaiting({ cards }: Problem): number {
  return cards.filter(({ waits }) => waits).length;
}
