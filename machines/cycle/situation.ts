import { step } from '../chart';
import type { ProblemState } from '../problem/chart';
import {
  isDue,
  latestStancesOn,
  owesReply,
  reviewersOwing,
  standingUnclear,
  statusOf,
  unansweredQuestions,
  unsettledPoints,
} from '../round/board';
import { roundChart, type RoundState } from '../round/chart';
import type { RoundContext } from '../round/context';
import { hasUnread, whoseTurn } from '../round/turn';
import { cycleChart, cycleTags, type CycleState } from './chart';
import type { CycleContext } from './context';
import type { Situation } from './events';

/** The debate as the cycle chart needs to know it. The command adds what it alone can tell. */
export function situationOf(
  round: RoundState,
  until: CycleContext['until'] = 'rounds',
  due: Due = dueInDebate(round),
): Situation {
  return {
    move: nextMove(round),
    due,
    reviewersDue: reviewersDue(round.context, until).length,
    hasNews:
      round.context.inputs.length > 0 ||
      hasUnread(round.context, 'reply') ||
      hasUnread(round.context, 'answer'),
    questions: unansweredQuestions(round.context),
    boardMoved: true,
    atCap: false,
  };
}

/** Whether rounds that wait would go on now without being asked to. */
export function roundsAreDue(cycle: CycleState, round: RoundState): boolean {
  if (!cycleTags.has(cycle.value, 'waiting')) return false;

  const resumed = { type: 'cycle.resumed', id: '', authority: 'dlg' as const };
  const data = { job: '', unasked: true, seen: situationOf(round) };
  return 'state' in step(cycleChart, cycle, { ...data, ...resumed });
}

export type Due = Situation['due'];

/** The debate as it will stand once the chart has been told that the rounds are over. */
export function afterLastRound(round: RoundState): RoundState {
  const ended = { type: 'cycle.analysed', id: '', authority: 'dlg' as const, endsRounds: true };
  const result = step(roundChart, round, ended);
  return 'state' in result ? result.state : round;
}

/** The next step that needs no person. Once something is selected or deferred there is none. */
export function dueStep(problem: ProblemState, round: RoundState): Due {
  return problem.value === 'open' ? dueInDebate(round) : null;
}

function dueInDebate({ value, context }: RoundState): Due {
  if (value === 'new') return 'analyse';
  if (value === 'settled') return context.isPlan ? null : 'finalise';
  if (value !== 'awaitingAnswers' && value !== 'reviewing' && value !== 'repliesIn') return null;

  const turn = whoseTurn(context);
  if (turn === 'reviewers') return 'review';
  if (turn !== 'primary') return null;
  if (value === 'awaitingAnswers' && reviewersOwing(context).length > 0) return 'review';
  if (hasUnread(context, 'reply')) return 'process';
  // An analysis now would have to be repeated once the answers are in.
  return value === 'awaitingAnswers' ? null : 'analyse';
}

/** What automatic rounds do next, or why they cannot go on. */
function nextMove({ value, context }: RoundState): Situation['move'] {
  if (value === 'new' || value === 'repliesIn') return 'analyse';
  if (value === 'awaitingAnswers') return 'needsAnswers';

  // The person could go on without these, but has asked for rounds.
  const takesNews = !context.isPlan && value !== 'finalised';
  if (takesNews && hasUnread(context, 'answer')) return 'analyse';
  if (value === 'reviewing') return 'review';
  if (takesNews && hasUnread(context, 'reply')) return 'analyse';
  if (unsettledPoints(context).length > 0) return 'review';
  return standingUnclear(context).length > 0 ? 'needsPlacing' : 'nothingToReview';
}

/** Those that an automatic round still has to hear from: all, or only those with something to answer. */
export function reviewersDue(
  context: RoundContext,
  until: CycleContext['until'] = 'rounds',
): string[] {
  const isAsked = until === 'needed' ? owesReply : isDue;
  return context.reviewers.filter((reviewer) => isAsked(context, reviewer)).map(({ name }) => name);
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
