import { Activity, FileText, MessagesSquare, Scale } from 'lucide-react';
import { lazy, Suspense, type ComponentType, type ReactNode } from 'react';
import { ErrorBoundary } from '@/components/ui/error-boundary';
import { ErrorNotice } from '@/components/ui/error-notice';
import { Skeleton } from '@/components/ui/skeleton';
import { Tabs, type Tab as TabLabel } from '@/components/ui/tabs';
import { useTab, type Tab } from './actions';
import { reviewersAwaited } from './reviewers';
import { cardsWaiting, showsQueue } from './settle/cards';
import { useUndoStack } from './settle/use-undo-stack';
import type { Problem } from './types';

const PANELS: Record<Tab, ComponentType<{ problem: Problem }>> = {
  overview: lazy(() => import('@/components/problem/overview/overview-tab')),
  reviews: lazy(() => import('@/components/problem/reviews/reviews-tab')),
  decisions: lazy(() => import('@/components/problem/decisions/decisions-tab')),
  activity: lazy(() => import('@/components/problem/activity/activity-tab')),
};

const PlanTab = lazy(() => import('@/components/problem/plan/plan-tab'));
const SettleQueue = lazy(() => import('@/components/problem/settle/settle-queue'));

const NOT_SHOWN = { message: 'This tab could not be shown.', fix: 'Reload the page.' };

export function ProblemTabs({ problem }: { problem: Problem }): ReactNode {
  const tab = useTab();
  const undoStack = useUndoStack();
  const Panel = tab === 'overview' && problem.analysis?.plan ? PlanTab : PANELS[tab];

  return (
    <Tabs label="Problem" tabs={labelsFor(problem)} value={tab} onChange={openTab}>
      <ErrorBoundary fallback={<ErrorNotice error={NOT_SHOWN} />}>
        <Suspense fallback={<Skeleton />}>
          {showsQueue(problem, tab) && (
            <SettleQueue problem={problem} hasMargin={Panel === PlanTab} undoStack={undoStack} />
          )}
          <Panel problem={problem} />
        </Suspense>
      </ErrorBoundary>
    </Tabs>
  );
}

/** Next follows the browser's history, and unlike `router.push` this needs no request. */
function openTab(tab: Tab): void {
  // One press can report its tab twice: for the mouse, and for the focus.
  if (location.search !== `?tab=${tab}`) history.pushState(null, '', `?tab=${tab}`);
}

/** Once something is selected, the debate no longer waits for the person. */
function labelsFor(problem: Problem): TabLabel<Tab>[] {
  const count = (waiting: number): number => (problem.state === 'open' ? waiting : 0);
  const plan = problem.analysis?.plan;

  return [
    {
      value: 'overview',
      label: plan ? (plan.isDiff ? 'Diff' : 'Plan') : 'Overview',
      icon: FileText,
      count: cardsWaiting(problem),
    },
    {
      value: 'reviews',
      label: 'Reviews',
      icon: MessagesSquare,
      count: count(reviewersAwaited(problem).length),
    },
    {
      value: 'decisions',
      label: 'Decisions',
      icon: Scale,
    },
    { value: 'activity', label: 'Activity', icon: Activity },
  ];
}
