import { and, assign, raise, setup } from 'xstate';
import type { Chart, ChartState } from '../chart';
import { firstUnmet, toGuards } from '../guards';
import { tagsIn } from '../tags';
import { unansweredQuestions } from './board';
import { emptyRound, type RoundContext } from './context';
import { roundEventData, type RoundEvent } from './events';
import { remember } from './remember';
import { needs, requirements, type RequirementName } from './requirements';
import { whoseTurn } from './turn';

export type RoundStatus =
  | 'new'
  | 'analysing'
  | 'awaitingAnswers'
  | 'reviewing'
  | 'repliesIn'
  | 'needsRuling'
  | 'settled'
  | 'finalising'
  | 'finalised';

export type RoundState = ChartState<RoundStatus, RoundContext>;

/** Raised by the chart itself after every event. It never appears in the log. */
type Reassess = { type: 'reassess' };

const roundSetup = setup({
  types: { context: {} as RoundContext, events: {} as RoundEvent | Reassess },
  actions: {
    remember: assign(({ context, event }) => remember(context, event as RoundEvent)),
    reassess: raise({ type: 'reassess' }),
  },
  guards: {
    ...toGuards<RoundContext, RoundEvent | Reassess, RequirementName>(requirements as never),

    startsAnalysis: ({ event }) => 'stage' in event && event.stage === 'analyse',
    startsFinal: ({ event }) => 'stage' in event && event.stage === 'finalise',

    hasNoAnalysis: ({ context }) => context.analyses.length === 0,
    finalIsCurrent: ({ context }) => context.final?.asOf === context.lastChange,
    hasUnansweredQuestions: ({ context }) => unansweredQuestions(context).length > 0,
    awaitsPrimary: ({ context }) => whoseTurn(context) === 'primary',
    awaitsReviewers: ({ context }) => whoseTurn(context) === 'reviewers',
    needsThePerson: ({ context }) => whoseTurn(context) === 'person',
  },
});

/** Where the debate stands when the primary is not working. The first that holds wins. */
const reassessment = [
  { guard: 'hasNoAnalysis', target: 'new' },
  { guard: 'finalIsCurrent', target: 'finalised' },
  { guard: 'hasUnansweredQuestions', target: 'awaitingAnswers' },
  { guard: 'awaitsPrimary', target: 'repliesIn' },
  { guard: 'awaitsReviewers', target: 'reviewing' },
  { guard: 'needsThePerson', target: 'needsRuling' },
  { target: 'settled' },
] as const;

const resting = roundSetup.createStateConfig({
  on: {
    reassess: reassessment,
    'primary.started': [
      { guard: 'startsAnalysis', target: 'analysing', actions: 'remember' },
      { guard: and(['startsFinal', 'hasAnalysis']), target: 'finalising', actions: 'remember' },
    ],
  },
});

const working = roundSetup.createStateConfig({
  tags: 'working',
  on: {
    reassess: reassessment.map((route) => ({
      target: route.target,
      guard: and(['primaryIsFree', ...('guard' in route ? [route.guard] : [])] as [
        'primaryIsFree',
      ]),
    })),
  },
});

/** Everything but starting the primary is taken in every state, if its requirements hold. */
const inEveryState = Object.fromEntries(
  Object.entries(needs)
    .filter(([type]) => type !== 'primary.started')
    .map(([type, names]) => [
      type,
      {
        guard: and(names as readonly [RequirementName]),
        actions: ['remember', 'reassess'],
      } as const,
    ]),
);

export const roundMachine = roundSetup.createMachine({
  id: 'round',
  context: emptyRound,
  initial: 'new',
  on: inEveryState,
  states: {
    new: resting,
    analysing: working,
    awaitingAnswers: resting,
    reviewing: resting,
    repliesIn: resting,
    needsRuling: resting,
    settled: resting,
    finalising: working,
    finalised: resting,
  },
});

export const roundTags = tagsIn<RoundStatus, 'working'>(roundMachine);

export const roundChart: Chart<RoundState> = {
  name: 'round',
  version: 9,
  machine: roundMachine,
  events: roundEventData,
  explain({ context }, event) {
    const taken = event as RoundEvent;
    const unmet = firstUnmet<RoundContext, RoundEvent, RequirementName>(
      requirements,
      needs[taken.type],
      context,
      taken,
    );
    // The one refusal that `needs` does not list: a final proposal before any analysis.
    return unmet ?? requirements.hasAnalysis;
  },
};
