import type { CycleEvent } from '../cycle/events';
import type { ProblemEvent } from '../problem/events';
import type { RoundEvent } from '../round/events';

export const CHART_NAMES = ['problem', 'round', 'cycle'] as const;

export type ChartName = (typeof CHART_NAMES)[number];

export type EventType = (ProblemEvent | RoundEvent | CycleEvent)['type'];

/** A name from a chart as words: `hasNewInput` is "has new input". */
export function inWords(name: string): string {
  return name.replaceAll(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
}

/** The same with a capital: `staleApproval` is "Stale approval". */
export function asTitle(name: string): string {
  return inWords(name).replace(/^./, (first) => first.toUpperCase());
}
