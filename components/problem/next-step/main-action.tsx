import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { dueForGo } from '@/components/problem/offers';
import { PrimaryAction } from '@/components/problem/primary/primary-action';
import { showsQueue } from '@/components/problem/settle/cards';
import { Button } from '@/components/ui/button';
import type { NextStep } from '@/machines/next-step';
import { actionHref, useTab, type ProblemAction } from '../actions';
import { useOpenDialog } from '../open-dialog';
import type { PrimaryStage, Problem } from '../types';
import { GoButton } from './go-button';

type Doing = { label: string } & ({ stage: PrimaryStage } | { action: ProblemAction | 'ending' });

const DOING: Record<NextStep, Doing | null> = {
  reconcile: null,
  analyse: { label: 'Analyse', stage: 'analyse' },
  awaitPrimary: null,
  answer: { label: 'Go to the cards', action: 'settle' },
  reanalyse: { label: 'Re-analyse', stage: 'analyse' },
  requestReviews: { label: 'Ask reviewers', action: 'review' },
  awaitReplies: { label: 'Paste a reply', action: 'review' },
  processReplies: { label: 'Process replies', stage: 'analyse' },
  place: { label: 'Go to the cards', action: 'settle' },
  rule: { label: 'Go to the cards', action: 'settle' },
  finalise: { label: 'Generate final proposal', stage: 'finalise' },
  adoptPlan: { label: 'Read the brief', action: 'ending' },
  select: { label: 'Read the brief', action: 'ending' },
  approve: { label: 'Read the brief', action: 'ending' },
  reviewChanges: { label: 'Compare both versions', action: 'reviewChanges' },
  send: { label: 'Review and send', action: 'send' },
  awaitImplementation: { label: 'Follow it', action: 'implementation' },
  finishByHand: { label: 'Go to it', action: 'implementation' },
  retry: { label: 'See why', action: 'implementation' },
  settleConflict: { label: 'See the conflict', action: 'apply' },
  inspectNoChange: { label: 'See the report', action: 'implementation' },
  fixChecks: { label: 'Choose what to fix', action: 'fix' },
  finishChecks: { label: 'Read the diff', action: 'diff' },
  inspectPart: { label: 'Read the diff', action: 'diff' },
  fixFindings: { label: 'Choose what to fix', action: 'fix' },
  accept: { label: 'Read the diff', action: 'diff' },
  none: null,
};

/** Does the next step, or leads straight to its control. */
export function MainAction({ problem }: { problem: Problem }): ReactNode {
  const router = useRouter();
  const open = useOpenDialog();
  const tab = useTab();
  const { nextStep, analysis } = problem;

  const due = dueForGo(problem);
  if (due) return <GoButton problem={problem} due={due} />;

  const doing = DOING[nextStep];
  if (!doing) return null;
  if ('stage' in doing) return <PrimaryAction problem={problem} variant="primary" {...doing} />;

  // The implementation's card has a main button too.
  const variant = doing.action === 'implementation' ? 'secondary' : 'primary';

  const isBesidePlan = analysis?.plan && (nextStep === 'rule' || nextStep === 'place');
  const isOnCards = nextStep === 'answer' || nextStep === 'place' || nextStep === 'rule';
  if (isOnCards && !isBesidePlan && showsQueue(problem, tab)) return null;

  const { action } = doing;

  return (
    <Button
      variant={variant}
      onClick={() =>
        action === 'ending' ? open({ kind: action }) : router.push(actionHref(problem.id, action))
      }
    >
      {doing.label}
    </Button>
  );
}
