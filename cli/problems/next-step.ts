import type { NextStep } from '@/machines/next-step';
import { SETTLE_LABEL } from '@/machines/step-labels';
import { whyItWaits } from '@/machines/work-steps';
import type { Project } from '@/server/config/project';
import { shownCommand } from '@/server/config/shown-command';

const SETTLE = SETTLE_LABEL.toLowerCase();

/** The words for each step, then the command that takes it. Capitals are for the reader to fill in. */
const STEPS: Record<NextStep, (id: string) => [string, ...string[]]> = {
  reconcile: (id) => ['see the sides, and keep one', 'conflicts', id],
  analyse: (id) => ['analyse the problem', 'analyse', id],
  awaitPrimary: (id) => ['wait for the primary', 'jobs', '--problem', id],
  answer: (id) => [SETTLE, 'answer', id, 'QUESTION', 'TEXT'],
  reanalyse: (id) => ['analyse again with the new input', 'analyse', id],
  requestReviews: (id) => ['ask the reviewers', 'handoff', id, 'REVIEWER'],
  awaitReplies: (id) => ['store the replies', 'review', id, 'REVIEWER'],
  processReplies: (id) => ['have the primary process the replies', 'analyse', id],
  place: () => [SETTLE, 'place', 'REVIEW', 'AS', '--line', 'LINE'],
  rule: (id) => [SETTLE, 'rule', id, 'KEY', 'TEXT'],
  finalise: (id) => ['generate the final proposal', 'finalise', id],
  adoptPlan: (id) => ['select the plan, to approve it', 'select', id, '--why', 'REASON'],
  select: (id) => [
    'approve the brief, after selecting an alternative',
    'select',
    id,
    '--why',
    'REASON',
  ],
  approve: (id) => ['approve the brief', 'approve', id],
  reviewChanges: (id) => ['compare the newer proposal with the approved one', 'open', id],
  send: (id) => ['send it for implementation', 'implement', id],
  awaitImplementation: (id) => ['wait for the implementation', 'jobs', '--problem', id],
  finishByHand: (id) => ['mark it as sent in the workspace', 'open', id],
  retry: (id) => ['have the agent go on, told what went wrong', 'fix', id],
  settleConflict: (id) => ['see the conflict, and the ways on from it', 'apply', id, '--dry-run'],
  inspectNoChange: (id) => [
    'read its report, then say what is missing',
    'fix',
    id,
    '--note',
    'TEXT',
  ],
  fixChecks: (id) => ['have it fixed', 'fix', id],
  finishChecks: (id) => ['run them yourself, then accept the work', 'accept', id],
  inspectPart: (id) => ['read the diff, then accept it or have it fixed', 'diff', id],
  fixFindings: (id) => ['have them fixed', 'fix', id],
  accept: (id) => ['accept the work', 'accept', id],
  none: () => ['nothing to do'],
};

/** The steps from which `dlg go` leads on. */
const IN_GO: NextStep[] = [
  'analyse',
  'answer',
  'reanalyse',
  'processReplies',
  'place',
  'rule',
  'finalise',
  'adoptPlan',
  'select',
  'approve',
  'send',
];

export function describeNextStep(project: Project, problemId: number, step: NextStep): string {
  const [words, ...command] = STEPS[step](String(problemId));
  const reason = whyItWaits(step);
  return [
    ...(reason ? [`Needs you: ${reason}`] : []),
    `Next: ${words}`,
    ...(command.length > 0 ? [`  ${shownCommand(project, ...command)}`] : []),
    ...(IN_GO.includes(step)
      ? [`Or be led through it all: ${shownCommand(project, 'go', String(problemId))}`]
      : []),
  ].join('\n');
}
