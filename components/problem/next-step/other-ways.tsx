import { useMutation } from '@tanstack/react-query';
import { useRouter } from 'next/navigation';
import type { ReactNode } from 'react';
import { useTRPC } from '@/components/api/trpc';
import { canRevisit, canRunRounds } from '@/components/problem/offers';
import { panelOf } from '@/components/problem/reviewers';
import { actionHref, type ProblemAction } from '../actions';
import { recommendationOf } from '../decisions/choices';
import { useUndoReopening } from '../decisions/use-undo-reopening';
import { useOpenDialog } from '../open-dialog';
import type { Problem } from '../types';
import { useStartRun } from '../use-start-run';

interface Way {
  label: string;
  offered: boolean;
  take: () => void;
}

/** Quiet alternatives to the next step. */
export function OtherWays({ problem }: { problem: Problem }): ReactNode {
  const ways = useWays(problem).filter(({ offered }) => offered);
  if (ways.length === 0) return null;

  return (
    <div role="group" aria-label="Other ways on" className="flex flex-wrap gap-x-4 gap-y-1">
      {ways.map(({ label, take }) => (
        <button
          key={label}
          type="button"
          onClick={take}
          className="hover:text-fg decoration-line-control min-h-6 rounded-sm text-left text-xs underline underline-offset-3"
        >
          {label}
        </button>
      ))}
    </div>
  );
}

function useWays(problem: Problem): Way[] {
  const router = useRouter();
  const { id: problemId, nextStep, analysis, state } = problem;
  const trpc = useTRPC();
  const open = useOpenDialog();
  const goTo = (action: ProblemAction): void => router.push(actionHref(problemId, action));

  const start = useStartRun(problemId);
  const seen = problem.decision;
  const { undo, offerUndo } = useUndoReopening(problemId);
  const reopen = useMutation(trpc.decisions.reopen.mutationOptions({ onSuccess: offerUndo }));

  const stepIs = (...steps: Problem['nextStep'][]): boolean => steps.includes(nextStep);
  const reviewing = stepIs('requestReviews', 'awaitReplies');
  const isOnCards = problem.state === 'open' && stepIs('answer', 'place', 'rule');
  const isPlan = analysis?.plan !== undefined;
  const unchallenged = analysis !== null && !isPlan && problem.replies.length === 0;
  const recommended = recommendationOf(problem);
  const adopt = (): void => open({ kind: 'ending', choice: recommended?.key });

  return [
    {
      label: 'Accept the analysis as it is',
      offered: unchallenged && (reviewing || stepIs('answer', 'rule', 'finalise')),
      take: adopt,
    },
    {
      label: state === 'open' ? 'Approve the plan as it is' : 'Approve the latest plan instead',
      offered:
        isPlan && !recommended?.selected && (reviewing || isOnCards || stepIs('approve', 'send')),
      take: adopt,
    },
    {
      label: 'Process the replies so far',
      offered: reviewing && !isPlan && problem.unprocessed.replies > 0 && !problem.pausedCycle,
      take() {
        if (problem.primary?.kind === 'command') start.mutate({ stage: 'analyse' });
        else open({ kind: 'chat', stage: 'analyse' });
      },
    },
    {
      label: 'Run automatic rounds',
      offered:
        canRunRounds(problem) &&
        !problem.pausedCycle &&
        (reviewing || (isOnCards && !stepIs('answer'))),
      take: () => open({ kind: 'rounds' }),
    },
    {
      label: 'Get a second opinion',
      offered: stepIs('rule', 'finalise') && panelOf(problem).length === 0,
      take: () => open({ kind: 'addReviewer' }),
    },
    {
      label: 'Decide now, without an agent',
      offered: stepIs('analyse'),
      take: () => open({ kind: 'decideNow' }),
    },
    {
      label: 'See what is newer than the approval',
      offered: stepIs('send') && (problem.changesSinceApproval?.newer.length ?? 0) > 0,
      take: () => goTo('reviewChanges'),
    },
    {
      label: 'See the implementation',
      offered:
        problem.tags.includes('dispatched') &&
        stepIs('none', 'place', 'accept', 'fixChecks', 'fixFindings'),
      take: () => goTo('implementation'),
    },
    {
      label: 'Take it up again',
      offered: state === 'deferred',
      take: () => reopen.mutate({ problemId, seen }),
    },
    { label: 'Undo reopening', offered: problem.takes.includes('reopening.undone'), take: undo },
    { label: 'Defer again', offered: problem.memory.isDue, take: () => goTo('defer') },
    {
      label: 'Revisit this decision',
      offered: stepIs('none') && canRevisit(problem),
      take: () => open({ kind: 'revisit' }),
    },
  ];
}
