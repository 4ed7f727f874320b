import type { ProblemState } from './problem/chart';
import { standingOf, type ProblemContext } from './problem/context';
import type { Standing } from './problem/events';
import { hasOpenFindings, reviewersOwing, standingUnclear, unclearOnWork } from './round/board';
import { roundTags, type RoundState } from './round/chart';
import type { Matter } from './round/to-settle';
import { hasUnread } from './round/turn';
import type { WorkStep } from './work-steps';

export type NextStep =
  | WorkStep
  /** A conflict is no state of a chart, so only `inPlaceOf` gives this. */
  | 'reconcile'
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
  | 'adoptPlan'
  | 'select'
  | 'approve'
  | 'reviewChanges'
  | 'send'
  | 'awaitImplementation'
  | 'none';

const STEP_AFTER: Record<Standing, WorkStep> = {
  failed: 'retry',
  conflict: 'settleConflict',
  noChange: 'inspectNoChange',
  checkFailed: 'fixChecks',
  checksUnfinished: 'finishChecks',
  partial: 'inspectPart',
  complete: 'accept',
};

const NOTHING_TO_DO: readonly NextStep[] = ['awaitPrimary', 'awaitImplementation', 'none'];

/** The one thing to do next. Once something is selected, the decision outranks the debate. */
export function nextStep(problem: ProblemState, round: RoundState): NextStep {
  const { approval } = problem.context;
  if (problem.value === 'sending')
    return approval?.attempts.at(-1)?.byHand ? 'finishByHand' : 'awaitImplementation';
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
      return afterFailure(problem.context) ?? (approval?.newerFinal ? 'reviewChanges' : 'send');
    case 'built':
      return 'settleConflict';
    case 'sent':
      return nextOnWork(problem.context, round);
    case 'accepted':
      return afterFailure(problem.context) ?? 'none';
    case 'deferred':
    case 'superseded':
      return 'none';
  }
}

/** A conflict comes before any step but the end of a sending that is under way. */
export function inPlaceOf(step: NextStep, isContested: boolean): NextStep {
  return isContested && step !== 'awaitImplementation' && step !== 'finishByHand'
    ? 'reconcile'
    : step;
}

export function needsThePerson(step: NextStep): boolean {
  return !NOTHING_TO_DO.includes(step);
}

/** Once something is selected the debate no longer waits. Unclear words on the work then do. */
export function waitsIn(problem: ProblemState, round: RoundState): (matter: Matter) => boolean {
  if (problem.value === 'open') return () => true;

  const onWork = nextStep(problem, round) === 'place' ? unclearOnWork(round.context) : [];
  const reviews = new Set(onWork.map(({ reply }) => reply));
  return (matter) => matter.kind === 'unclear' && reviews.has(matter.reply);
}

function afterFailure(context: ProblemContext): WorkStep | null {
  const standing = standingOf(context);
  return standing === 'failed' || standing === 'conflict' ? STEP_AFTER[standing] : null;
}

function nextOnWork(context: ProblemContext, round: RoundState): NextStep {
  const standing = standingOf(context);
  if (standing !== null && standing !== 'complete') return STEP_AFTER[standing];
  if (hasOpenFindings(round.context)) return 'fixFindings';
  if (unclearOnWork(round.context).length > 0) return 'place';
  return standing === null ? 'none' : 'accept';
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
      return hasUnread(context, 'reply') ? 'processReplies' : 'reanalyse';
    case 'needsRuling':
      return standingUnclear(context).length > 0 ? 'place' : 'rule';
    case 'settled':
      return context.isPlan ? 'adoptPlan' : 'finalise';
    case 'finalised':
      return 'select';
  }
}
