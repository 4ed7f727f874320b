import type { ProblemState } from './problem/chart';
import { reviewersOwing, standingUnclear } from './round/board';
import { roundTags, type RoundState } from './round/chart';

export type NextStep =
  | 'analyse'
  | 'awaitPrimary'
  | 'answer'
  | 'reanalyse'
  | 'requestReviews'
  | 'awaitReplies'
  | 'processReplies'
  | 'place'
  | 'rule'
  | 'finalise'
  | 'select'
  | 'approve'
  | 'reviewChanges'
  | 'send'
  | 'awaitImplementation'
  | 'none';

const NOTHING_TO_DO: readonly NextStep[] = ['awaitPrimary', 'awaitImplementation', 'none'];

/** The one thing to do next. Once something is selected, the decision outranks the debate. */
export function nextStep(problem: ProblemState, round: RoundState): NextStep {
  const { approval } = problem.context;
  if (problem.value === 'sending') return 'awaitImplementation';
  if (roundTags.has(round.value, 'working')) return 'awaitPrimary';

  switch (problem.value) {
    case 'open':
      return nextInDebate(round);
    case 'conflicted':
      return 'select';
    case 'selected':
    case 'staleApproval':
      return 'approve';
    case 'approved':
      if (approval?.nothingToBuild) return 'none';
      return approval?.newerFinal ? 'reviewChanges' : 'send';
    case 'deferred':
    case 'sent':
    case 'superseded':
      return 'none';
  }
}

export function needsThePerson(step: NextStep): boolean {
  return !NOTHING_TO_DO.includes(step);
}

function nextInDebate({ value, context }: RoundState): NextStep {
  switch (value) {
    case 'new':
      return 'analyse';
    case 'analysing':
    case 'finalising':
      return 'awaitPrimary';
    case 'awaitingAnswers':
      return 'answer';
    case 'reviewing':
      return reviewersOwing(context).every(({ awaited }) => awaited)
        ? 'awaitReplies'
        : 'requestReviews';
    case 'repliesIn':
      return context.unconsumed.some(({ kind }) => kind === 'reply')
        ? 'processReplies'
        : 'reanalyse';
    case 'needsRuling':
      return standingUnclear(context).length > 0 ? 'place' : 'rule';
    case 'settled':
      return 'finalise';
    case 'finalised':
      return 'select';
  }
}
