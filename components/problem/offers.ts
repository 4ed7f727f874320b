import { hasRunner, panelOf } from './reviewers';
import type { Problem } from './types';

/** The step that Go starts with. Rounds that wait have a notice of their own, with the ways on. */
export function dueForGo({ due, pausedCycle }: Problem): Problem['due'] {
  return pausedCycle ? null : due;
}

export function canRunRounds(problem: Problem): boolean {
  return problem.primary?.kind === 'command' && panelOf(problem).some(hasRunner);
}

export function canRevisit({ takes, memory }: Problem): boolean {
  return takes.includes('problem.superseded') && !memory.revisitedIn;
}
