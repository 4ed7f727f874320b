import { ArrowRight, Columns3, PanelTop } from 'lucide-react';
import { actionHref, TABS, type ProblemAction } from '@/components/problem/actions';
import { canRevisit, canRunRounds, dueForGo } from '@/components/problem/offers';
import type { Problem } from '@/components/problem/types';
import { problemHref } from '@/components/shell/navigation';
import { asTitle } from '@/machines/inspect/wording';
import type { PaletteCommand } from './commands';

type Condition = (problem: Problem) => boolean;

interface Offer extends Pick<PaletteCommand, 'label' | 'keywords'> {
  /** It is offered if all of these hold. */
  when?: Condition[];
}

const takes =
  (...events: Problem['takes']): Condition =>
  (problem) =>
    events.every((event) => problem.takes.includes(event));
const isAt =
  (step: Problem['nextStep']): Condition =>
  ({ nextStep }) =>
    nextStep === step;
const isSent: Condition = ({ tags }) => tags.includes('dispatched');
const mayGo: Condition = (problem) => dueForGo(problem) !== null;

/** In the order of the work. An action that is added must be offered, or name what covers it. */
const OFFERS: Record<ProblemAction, Offer | { coveredBy: ProblemAction }> = {
  go: { label: 'Go on until I am needed', keywords: 'run start continue', when: [mayGo] },
  settle: {
    label: 'Settle what needs me',
    keywords: 'cards answer questions rule points place unclear confirm',
    when: [({ cards }) => cards.length > 0],
  },
  answer: { coveredBy: 'settle' },
  place: { coveredBy: 'settle' },
  rule: { coveredBy: 'settle' },
  analyse: { label: 'Analyse', when: [takes('primary.started')] },
  review: { label: 'Ask the reviewers', when: [takes('handoff.recorded')] },
  finalise: {
    label: 'Generate the final proposal',
    when: [takes('primary.started', 'final.recorded', 'problem.selected')],
  },
  addAlternative: { label: 'Add an alternative', when: [takes('alternative.added')] },
  select: { label: 'Select an alternative', when: [takes('problem.selected')] },
  decideNow: { label: 'Decide this now', when: [takes('problem.selected')] },
  approve: {
    label: 'Approve the brief',
    keywords: 'plan',
    when: [(problem) => takes('problem.approved')(problem) || isAt('adoptPlan')(problem)],
  },
  reviewChanges: { label: 'Review the newer proposal', when: [isAt('reviewChanges')] },
  send: { label: 'Send for implementation', when: [takes('sending.started')] },
  implementation: { label: 'See the implementation', keywords: 'revert', when: [isSent] },
  diff: { label: 'Read the diff, and accept the work', when: [takes('work.accepted')] },
  fix: { label: 'Have the work fixed', when: [takes('approval.amended'), isSent] },
  apply: { label: 'Apply the work', keywords: 'conflict', when: [isAt('settleConflict')] },
  reopen: { label: 'Reopen the decision', when: [takes('problem.reopened')] },
  revisit: { label: 'Revisit the decision', keywords: 'supersede', when: [canRevisit] },
  addNote: { label: 'Add a note', when: [takes('note.added')] },
  subProblem: { label: 'Add a sub-problem' },
  edit: { label: 'Edit the problem', when: [takes('problem.edited')] },
  move: { label: 'Move the problem', keywords: 'parent under top' },
  domain: { label: 'Set the domain' },
  defer: { label: 'Defer the problem', when: [takes('problem.deferred')] },
  chart: { label: 'Show the state chart' },
  delete: { label: 'Delete the problem', when: [takes('problem.deleted')] },
};

/** Until the problem has loaded, there are only its tabs. */
export function problemCommands(
  problemId: number,
  problem: Problem | undefined,
  propose: () => void,
): PaletteCommand[] {
  const tabs = TABS.map((tab) => ({
    label: `Go to ${asTitle(tab)}`,
    icon: PanelTop,
    keywords: 'tab',
    run: problemHref(problemId, tab),
  }));
  if (!problem) return tabs;

  const actions = Object.entries(OFFERS).flatMap(([action, offer]): PaletteCommand[] => {
    if ('coveredBy' in offer) return [];
    const { when = [], ...words } = offer;
    const run = actionHref(problemId, action as ProblemAction);
    return when.every((holds) => holds(problem)) ? [{ ...words, icon: ArrowRight, run }] : [];
  });

  // Its control is inside a menu, to which no address leads.
  if (dueForGo(problem) === 'analyse' && canRunRounds(problem)) {
    const label = 'Begin with a proposal from everyone';
    actions.splice(1, 0, { label, icon: Columns3, keywords: 'propose', run: propose });
  }
  return [...tabs, ...actions];
}
