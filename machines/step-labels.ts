import type { NextStep } from './next-step';

/** The cards come worst first, whatever their kind, so the steps that lead to them read alike. */
export const SETTLE_LABEL = 'Settle what waits for you';

export const NEXT_STEP_LABELS: Record<NextStep, string> = {
  analyse: 'Analyse the problem',
  awaitPrimary: 'The primary is working',
  answer: SETTLE_LABEL,
  reanalyse: 'Re-analyse with the new input',
  requestReviews: 'Ask the reviewers',
  awaitReplies: 'Paste the replies',
  processReplies: 'Process the replies',
  place: SETTLE_LABEL,
  rule: SETTLE_LABEL,
  finalise: 'Generate the final proposal',
  adoptPlan: 'Approve the plan',
  // Approving selects it too.
  select: 'Approve the brief',
  approve: 'Approve the brief',
  reconcile: 'Settle the conflict',
  reviewChanges: 'Review the newer proposal',
  send: 'Send for implementation',
  awaitImplementation: 'Being implemented',
  finishByHand: 'Mark it as sent',
  retry: 'The run failed',
  settleConflict: 'Settle the conflict',
  inspectNoChange: 'No file changed',
  fixChecks: 'Fix the failed checks',
  finishChecks: 'The checks did not finish',
  inspectPart: 'Only part may be applied',
  fixFindings: 'Fix the findings',
  accept: 'Accept the work',
  none: 'Nothing to do',
};
