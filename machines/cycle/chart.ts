import { and, assign, setup } from 'xstate';
import type { Chart, ChartState } from '../chart';
import { firstUnmet, toGuards } from '../guards';
import { tagsIn } from '../tags';
import { noCycle, remember, type CycleContext, type StopReason } from './context';
import { cycleEventData, type CycleEvent, type Situation } from './events';
import { nothingWaits, requirements, type RequirementName } from './requirements';

export type CycleStatus =
  | 'idle'
  | 'proposing'
  | 'analysing'
  | 'reviewing'
  | 'processing'
  | 'finalising'
  | 'awaitingReplies'
  | 'awaitingAnswers'
  | 'halted'
  | 'stopped';

export type CycleState = ChartState<CycleStatus, CycleContext>;

type Guard = (args: { context: CycleContext; event: CycleEvent }) => boolean;

const seeing =
  (holds: (seen: Situation) => boolean): Guard =>
  ({ event }) =>
    'seen' in event && holds(event.seen);

const cycleSetup = setup({
  types: { context: {} as CycleContext, events: {} as CycleEvent },
  actions: {
    remember: assign(({ context, event }) => remember(context, event)),
    beginStep: assign((_, step: CycleContext['step']) => ({ step })),
    beginWaiting: assign(({ event }) => ({
      questions: 'seen' in event ? event.seen.questions : [],
      oneLapsed: false,
      chosenSince: false,
    })),
    ignore: () => undefined,
    stop: assign((_, stop: StopReason) => ({ stop })),
  },
  guards: {
    ...toGuards<CycleContext, CycleEvent, RequirementName>(requirements),

    /** Rounds that another copy of the ledger ran meanwhile say nothing about these. */
    isOwnJob: ({ context, event }) => 'job' in event && event.job === context.jobs.at(-1),
    proposesFirst: ({ event }) => 'proposes' in event && event.proposes,
    startsUntilNeeded: ({ event }) => 'until' in event && event.until === 'needed',
    goesUntilNeeded: ({ context }) => context.until === 'needed',
    nothingIsDue: seeing(({ due }) => due === null),
    reviewIsDue: seeing(({ due }) => due === 'review'),
    processingIsDue: seeing(({ due }) => due === 'process'),
    finalIsDue: seeing(({ due }) => due === 'finalise'),
    primaryIsDueAgain: ({ event }) =>
      event.type === 'cycle.analysed' && ['analyse', 'process'].includes(event.seen.due ?? ''),
    roundsAreLeft: ({ context }) => context.roundsDone < context.rounds,
    needsAnalysis: seeing(({ move }) => move === 'analyse'),
    needsNoAnalysis: seeing(({ move }) => move !== 'analyse'),
    needsAnswers: seeing(({ move }) => move === 'needsAnswers'),
    needsPlacing: seeing(({ move }) => move === 'needsPlacing'),
    allIsSettled: seeing(({ move }) => move === 'nothingToReview'),
    replyIsMissing: seeing(({ reviewersDue }) => reviewersDue > 0),
    nothingIsNew: seeing(({ hasNews }) => !hasNews),
    boardStoodStill: seeing(({ boardMoved }) => !boardMoved),
    capIsReached: seeing(({ atCap }) => atCap),
    roundsAreDone: ({ context }) => context.roundsDone >= context.rounds,
    waitsForAnswers: ({ event }) => 'answers' in event && event.answers !== null,
    isLastAnswer: ({ context: { questions, oneLapsed }, event }) =>
      !oneLapsed && questions.every((each) => 'question' in event && each === event.question),
    haltedInProposals: ({ context }) => context.step === 'proposals',
    haltedInAnalysis: ({ context }) => context.step === 'analysis',
    haltedInReviews: ({ context }) => context.step === 'reviews',
    haltedBetweenRounds: ({ context }) => context.step === 'nextRound',
  },
});

const stopAs = (
  params: StopReason,
): { target: 'stopped'; actions: { type: 'stop'; params: StopReason } } => ({
  target: 'stopped',
  actions: { type: 'stop', params },
});
const noted = { actions: 'remember' } as const;
const ignored = { actions: 'ignore' } as const;

const orChoose = { guard: 'goesUntilNeeded', target: 'choosing' } as const;

const whileWorking = { 'cycle.halted': { guard: 'isOwnJob', target: 'halted' } } as const;

const whileWaiting = {
  'cycle.released': stopAs('released'),
  'analysis.recorded': stopAs('overtaken'),
  'final.recorded': stopAs('overtaken'),
  'problem.selected': noted,
  'problem.deferred': noted,
  'problem.reopened': noted,
  'reopening.undone': noted,
} as const;

const cycleMachine = cycleSetup.createMachine({
  id: 'cycle',
  context: noCycle,
  initial: 'idle',
  on: {
    'cycle.started': [
      { guard: 'proposesFirst', target: '.proposing', ...noted },
      { guard: 'startsUntilNeeded', target: '.choosing', ...noted },
      { guard: 'needsAnalysis', target: '.analysing', ...noted },
      { target: '.betweenRounds', ...noted },
    ],
    'cycle.paused': [
      { guard: 'waitsForAnswers', target: '.awaitingAnswers', ...noted },
      { target: '.awaitingReplies', ...noted },
    ],
    // What a state has no use for must not be refused: it may be another chart's, or another copy's.
    'cycle.proposed': ignored,
    'cycle.reviewed': ignored,
    'cycle.analysed': ignored,
    'cycle.halted': ignored,
    'analysis.recorded': ignored,
    'final.recorded': ignored,
    'question.answered': ignored,
    'question.lapsed': ignored,
    'problem.selected': ignored,
    'problem.deferred': ignored,
    'problem.reopened': ignored,
    'reopening.undone': ignored,
  },
  states: {
    idle: {},
    proposing: {
      tags: 'working',
      entry: { type: 'beginStep', params: 'proposals' },
      on: {
        ...whileWorking,
        'cycle.proposed': [
          { guard: and(['isOwnJob', 'goesUntilNeeded']), target: 'choosing' },
          { guard: 'isOwnJob', ...stopAs('proposed') },
        ],
      },
    },
    choosing: {
      always: [
        {
          guard: and(['nothingIsDue', 'needsAnswers']),
          target: 'awaitingAnswers',
          actions: 'beginWaiting',
        },
        { guard: 'nothingIsDue', ...stopAs('needed') },
        { guard: and(['reviewIsDue', 'roundsAreDone']), ...stopAs('done') },
        { guard: 'capIsReached', ...stopAs('cap') },
        { guard: 'finalIsDue', target: 'finalising' },
        { guard: 'reviewIsDue', target: 'reviewing' },
        {
          guard: and(['primaryIsDueAgain', 'replyIsMissing', 'roundsAreLeft']),
          target: 'reviewing',
        },
        { guard: 'primaryIsDueAgain', ...stopAs('moreInput') },
        { guard: 'processingIsDue', target: 'processing' },
        { target: 'analysing' },
      ],
    },
    finalising: {
      tags: 'working',
      entry: { type: 'beginStep', params: 'final' },
      on: { ...whileWorking, 'final.recorded': stopAs('finalised') },
    },
    analysing: {
      tags: 'working',
      entry: { type: 'beginStep', params: 'analysis' },
      on: {
        ...whileWorking,
        'analysis.recorded': noted,
        'cycle.analysed': { guard: 'isOwnJob', target: 'betweenRounds' },
      },
    },
    betweenRounds: {
      always: [
        orChoose,
        { guard: and(['needsAnswers', 'roundsAreDone']), ...stopAs('questions') },
        { guard: 'needsAnswers', target: 'awaitingAnswers', actions: 'beginWaiting' },
        { guard: 'needsPlacing', ...stopAs('unclear') },
        { guard: 'allIsSettled', ...stopAs('settled') },
        { guard: 'roundsAreDone', ...stopAs('done') },
        { guard: 'capIsReached', ...stopAs('cap') },
        { target: 'reviewing' },
      ],
    },
    reviewing: {
      tags: 'working',
      entry: { type: 'beginStep', params: 'reviews' },
      on: { ...whileWorking, 'cycle.reviewed': { guard: 'isOwnJob', target: 'afterReviews' } },
    },
    afterReviews: {
      always: [
        { guard: 'replyIsMissing', target: 'awaitingReplies', actions: 'beginWaiting' },
        orChoose,
        { guard: 'nothingIsNew', ...stopAs('noNews') },
        { guard: 'capIsReached', ...stopAs('cap') },
        { target: 'processing' },
      ],
    },
    processing: {
      tags: 'working',
      entry: { type: 'beginStep', params: 'processing' },
      on: {
        ...whileWorking,
        'analysis.recorded': noted,
        'cycle.analysed': [
          { guard: and(['isOwnJob', 'goesUntilNeeded']), target: 'choosing' },
          { guard: and(['isOwnJob', 'boardStoodStill']), ...stopAs('stalled') },
          { guard: 'isOwnJob', target: 'betweenRounds' },
        ],
      },
    },
    awaitingReplies: {
      tags: 'waiting',
      on: {
        ...whileWaiting,
        'cycle.resumed': {
          guard: and(['mayGoOn', 'repliesAreIn']),
          target: 'afterReviews',
          ...noted,
        },
      },
    },
    awaitingAnswers: {
      tags: 'waiting',
      on: {
        ...whileWaiting,
        'question.lapsed': noted,
        'question.answered': [{ guard: 'isLastAnswer', ...stopAs('questions') }, noted],
        'cycle.resumed': {
          guard: and(['mayGoOn', 'questionsHaveLapsed']),
          target: 'afterAnswers',
          ...noted,
        },
      },
    },
    afterAnswers: {
      always: [
        orChoose,
        { guard: 'needsNoAnalysis', target: 'betweenRounds' },
        { guard: 'capIsReached', ...stopAs('cap') },
        { target: 'analysing' },
      ],
    },
    halted: {
      on: {
        ...whileWaiting,
        'cycle.resumed': { guard: and(['mayGoOn', 'isAskedFor']), target: 'retrying', ...noted },
      },
    },
    retrying: {
      always: [
        { guard: and(['haltedInProposals', 'capIsReached']), ...stopAs('cap') },
        { guard: 'haltedInProposals', target: 'proposing' },
        orChoose,
        { guard: 'haltedBetweenRounds', target: 'betweenRounds' },
        { guard: 'capIsReached', ...stopAs('cap') },
        { guard: 'haltedInAnalysis', target: 'analysing' },
        { guard: 'haltedInReviews', target: 'reviewing' },
        { target: 'processing' },
      ],
    },
    stopped: {},
  },
});

const TO_RESUME: Partial<Record<CycleStatus, RequirementName[]>> = {
  awaitingReplies: ['mayGoOn', 'repliesAreIn'],
  awaitingAnswers: ['mayGoOn', 'questionsHaveLapsed'],
  halted: ['mayGoOn', 'isAskedFor'],
};

export const cycleChart: Chart<CycleState> = {
  name: 'cycle',
  version: 2,
  machine: cycleMachine,
  events: cycleEventData,
  explain: ({ value, context }, event) =>
    firstUnmet<CycleContext, CycleEvent, RequirementName>(
      requirements,
      TO_RESUME[value] ?? [],
      context,
      event as CycleEvent,
    ) ?? nothingWaits,
};

export const cycleTags = tagsIn<CycleStatus, 'working' | 'waiting'>(cycleMachine);
