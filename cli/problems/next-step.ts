import type { NextStep } from '@/machines/next-step';
import type { Project } from '@/server/config/project';
import { shownCommand } from '@/server/config/shown-command';

/** The words for each step, then the command that takes it. Capitals are for the reader to fill in. */
const STEPS: Record<NextStep, (id: string) => [string, ...string[]]> = {
  analyse: (id) => ['analyse the problem', 'analyse', id],
  awaitPrimary: (id) => ['wait for the primary', 'jobs', '--problem', id],
  answer: (id) => ["answer the primary's questions", 'answer', id, 'QUESTION', 'TEXT'],
  reanalyse: (id) => ['analyse again with the new input', 'analyse', id],
  requestReviews: (id) => ['ask the reviewers', 'handoff', id, 'REVIEWER'],
  awaitReplies: (id) => ['store the replies', 'review', id, 'REVIEWER'],
  processReplies: (id) => ['have the primary process the replies', 'analyse', id],
  place: () => ['place the unclear passages', 'place', 'REVIEW', 'AS', '--line', 'LINE'],
  rule: (id) => ['rule on what is unsettled', 'rule', id, 'KEY', 'TEXT'],
  finalise: (id) => ['generate the final proposal', 'finalise', id],
  select: (id) => ['select an alternative', 'select', id, '--why', 'REASON'],
  approve: (id) => ['approve the brief', 'approve', id],
  reviewChanges: (id) => ['compare the newer proposal with the approved one', 'open', id],
  send: (id) => ['send it for implementation', 'implement', id],
  awaitImplementation: (id) => ['wait for the implementation', 'jobs', '--problem', id],
  none: () => ['nothing to do'],
};

export function describeNextStep(project: Project, problemId: number, step: NextStep): string {
  const [words, ...command] = STEPS[step](String(problemId));
  return command.length > 0
    ? `Next: ${words}\n  ${shownCommand(project, ...command)}`
    : `Next: ${words}`;
}
