import { dueForGo } from '@/components/problem/offers';
import { hasRunner, panelOf, reviewersAwaited } from '@/components/problem/reviewers';
import { cardsWaiting } from '@/components/problem/settle/cards';
import { formatDay, listed, plural } from '@/components/ui/format';
import { isWorkStep, WHY_WORK_WAITS, whyItWaits } from '@/machines/work-steps';
import type { Problem } from '../types';

/** One sentence on why the next step is the next step. */
export function reasonFor(problem: Problem): string {
  const primary = problem.primary?.name ?? 'the primary';
  const awaited = listed(reviewersAwaited(problem).map(({ name }) => name));

  if (isWorkStep(problem.nextStep)) return WHY_WORK_WAITS[problem.nextStep];

  if (dueForGo(problem)) return whatGoDoes(problem);

  switch (problem.nextStep) {
    case 'reconcile':
      return whyItWaits('reconcile') ?? '';
    case 'analyse':
      return 'Copy a prompt into a chat window, and paste its answer back.';
    case 'awaitPrimary':
      return 'You can leave this page. Its answer is saved when it arrives.';
    case 'reanalyse':
      return `You have added things that ${primary} has not seen yet.`;
    case 'requestReviews':
      return `This round still needs a review from ${awaited}.${noVerdictNote(problem)}`;
    case 'awaitReplies':
      return `Waiting for ${awaited} to reply.${noVerdictNote(problem)}`;
    case 'processReplies':
      return `There ${problem.unprocessed.replies === 1 ? 'is' : 'are'} ${plural(problem.unprocessed.replies, 'new reply', 'new replies')} for ${primary} to answer.`;
    case 'answer':
    case 'place':
    case 'rule':
      return `You have ${plural(cardsWaiting(problem), 'card')} to settle.`;
    case 'finalise':
      return `Nothing is left to settle, so ${primary} can write the decision up.`;
    case 'adoptPlan':
      return 'Nothing is left to settle. You would approve the plan in its own words, with your rulings.';
    case 'select':
      return problem.state === 'conflicted'
        ? 'Two copies of the ledger decided this differently. Select again to settle it.'
        : 'The final proposal is ready. Approve it, or another alternative.';
    case 'approve':
      return problem.state === 'staleApproval'
        ? 'Something that your approval rested on has changed. Read the new brief.'
        : 'Read the brief, then approve it, and send it if you wish.';
    case 'reviewChanges':
      return 'A newer final proposal differs from the one you approved. Compare them before you send.';
    case 'send':
      return 'The brief is approved, and is sent exactly as you read it.';
    case 'awaitImplementation':
      return 'The approved brief has been handed over.';
    case 'none':
      return whyNothingIsLeft(problem);
  }
}

function whatGoDoes(problem: Problem): string {
  const { due, analysis, unprocessed } = problem;
  const primary = problem.primary?.name ?? 'The primary';
  const panel = due === 'review' ? reviewersAwaited(problem) : panelOf(problem);
  const runners = listed(panel.filter(hasRunner).map(({ name }) => name));
  const untilNeeded = 'It goes on until you are needed.';

  switch (due) {
    case 'analyse': {
      const first = analysis ? 'takes in what is new' : 'reads the project and proposes a solution';
      return `${primary} ${first}${runners && `, for ${runners} to review`}. ${untilNeeded}`;
    }
    case 'review':
      return `This round is for ${runners} to review.${noVerdictNote(problem)} ${untilNeeded}`;
    case 'process':
      return `${primary} answers ${plural(unprocessed.replies, 'new reply', 'new replies')}. ${untilNeeded}`;
    default:
      return `Nothing is left to settle, so ${primary} can write the decision up.`;
  }
}

/** Paused rounds have a notice of their own that says so. */
function noVerdictNote({ reviewers, pausedCycle }: Problem): string {
  const names = reviewers.filter(({ gaveNoVerdict }) => gaveNoVerdict).map(({ name }) => name);
  return names.length === 0 || pausedCycle
    ? ''
    : ` No verdict was found in what ${listed(names)} wrote.`;
}

function whyNothingIsLeft({ state, memory: { returnsOn, isDue } }: Problem): string {
  switch (state) {
    case 'deferred':
      if (!returnsOn) return 'You deferred this problem.';
      return isDue
        ? `You deferred this problem until ${formatDay(returnsOn)}.`
        : `You deferred this problem. It comes back to the inbox on ${formatDay(returnsOn)}.`;
    case 'sent':
      return 'The decision has been sent for implementation.';
    case 'accepted':
      return 'You have accepted the work.';
    default:
      return 'The decision is approved, and there is nothing to build.';
  }
}
