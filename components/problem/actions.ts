import { useEffect, useEffectEvent } from 'react';
import { navigate, problemHref, subscribeToNavigation } from '@/components/shell/navigation';

export const TABS = ['overview', 'reviews', 'decisions', 'activity'] as const;

export type Tab = (typeof TABS)[number];

/** The tab that holds each action's control. */
const TAB_OF = {
  edit: 'overview',
  delete: 'overview',
  addNote: 'overview',
  analyse: 'overview',
  answer: 'overview',
  review: 'reviews',
  place: 'decisions',
  rule: 'decisions',
  addAlternative: 'decisions',
  finalise: 'decisions',
  select: 'decisions',
  defer: 'decisions',
  approve: 'decisions',
  reviewChanges: 'decisions',
  send: 'decisions',
  implementation: 'decisions',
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

/** Calls `show` once when the address asks for this action, then takes it out of the address. */
export function useRequestedAction(action: ProblemAction, show: () => void): void {
  const onRequest = useEffectEvent(show);

  useEffect(() => {
    function check(): void {
      if (new URLSearchParams(location.search).get('do') !== action) return;
      navigate(`${location.pathname}?tab=${TAB_OF[action]}`, { replace: true });
      onRequest();
    }

    // Deferred, so that a view on its way out does not take a request meant for the next one.
    let pending = setTimeout(check);
    const unsubscribe = subscribeToNavigation(() => {
      clearTimeout(pending);
      pending = setTimeout(check);
    });

    return () => {
      clearTimeout(pending);
      unsubscribe();
    };
  }, [action]);
}
