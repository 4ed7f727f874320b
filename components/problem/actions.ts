import { useSearchParams } from 'next/navigation';
import { useEffect, useEffectEvent } from 'react';
import { problemHref } from '@/components/shell/navigation';

export const TABS = ['overview', 'reviews', 'decisions', 'activity'] as const;

export type Tab = (typeof TABS)[number];

export const NEXT_STEP_ID = 'next-step';

/** The tab that holds each action's control. */
const TAB_OF = {
  edit: 'overview',
  move: 'overview',
  subProblem: 'overview',
  domain: 'overview',
  decideNow: 'overview',
  revisit: 'overview',
  delete: 'overview',
  addNote: 'overview',
  go: 'overview',
  analyse: 'overview',
  answer: 'overview',
  settle: 'overview',
  review: 'reviews',
  place: 'decisions',
  rule: 'decisions',
  addAlternative: 'decisions',
  finalise: 'decisions',
  select: 'decisions',
  defer: 'decisions',
  reopen: 'decisions',
  approve: 'decisions',
  reviewChanges: 'decisions',
  send: 'decisions',
  implementation: 'decisions',
  diff: 'decisions',
  fix: 'decisions',
  apply: 'decisions',
  chart: 'activity',
} as const satisfies Record<string, Tab>;

export type ProblemAction = keyof typeof TAB_OF;

/**
 * Leads to an action: it opens the dialog or focuses the control. Any page can link here, so an
 * address must never do the deed itself.
 */
export function actionHref(problemId: number, action: ProblemAction): string {
  return `${problemHref(problemId, TAB_OF[action])}&do=${action}`;
}

/** An address from outside the workspace may name only an action. */
export function useTab(): Tab {
  const parameters = useSearchParams();
  const ofAction = Object.entries(TAB_OF).find(([action]) => action === parameters.get('do'))?.[1];
  return TABS.find((tab) => tab === parameters.get('tab')) ?? ofAction ?? 'overview';
}

/** Calls `show` once when the address asks for this action, then takes it out of the address. */
export function useRequestedAction(action: ProblemAction, show: () => void, isHere = true): void {
  const parameters = useSearchParams();
  const onRequest = useEffectEvent(show);

  useEffect(() => {
    if (!isHere || parameters.get('do') !== action) return;

    // Deferred, so that the page has scrolled and settled its focus first.
    const pending = setTimeout(() => {
      history.replaceState(null, '', `?tab=${TAB_OF[action]}`);
      onRequest();
    });
    return () => clearTimeout(pending);
  }, [action, parameters, isHere]);
}
