import type { Refusal } from '../chart';
import type { Requirement } from '../guards';
import type { CycleContext } from './context';
import type { CycleEvent } from './events';

export const nothingWaits: Refusal = {
  code: 'stale',
  reason: 'No automatic rounds are waiting on this problem.',
  fix: 'Start them again if you want another round.',
};

export const requirements = {
  mayGoOn: {
    holds: ({ chosenSince }, event) =>
      'unasked' in event && event.unasked ? !chosenSince : event.authority === 'person',
    code: 'forbidden',
    reason: 'Only the person can tell these rounds to go on.',
    fix: 'Continue them in the workspace, or send a key with the request.',
  },
  repliesAreIn: {
    holds: (_context, event) => 'seen' in event && event.seen.reviewersDue === 0,
    code: 'stale',
    reason: 'A reviewer has not replied yet.',
    fix: 'Wait for it, or continue without it.',
  },
  questionsHaveLapsed: {
    holds: ({ questions, oneLapsed }) => oneLapsed && questions.length === 0,
    code: 'stale',
    reason: 'The rounds are waiting for your answers.',
    fix: 'Answer the questions, and start them again.',
  },
  isAskedFor: {
    holds: (_context, event) => 'unasked' in event && !event.unasked,
    reason: 'A paid run that was cut short never restarts by itself.',
    fix: 'Try again when you are ready.',
  },
} satisfies Record<string, Requirement<CycleContext, CycleEvent>>;

export type RequirementName = keyof typeof requirements;

/** What an event needs in every state that takes it. */
export const needs = { 'cycle.resumed': ['mayGoOn'] } as const;
