import type { CycleEvent } from './events';

export type StopReason =
  | 'done'
  | 'settled'
  | 'unclear'
  | 'questions'
  | 'noNews'
  | 'stalled'
  | 'cap'
  | 'proposed'
  | 'finalised'
  /** Nothing is left that needs no person. */
  | 'needed'
  /** More arrived while the primary worked, and it is not run twice in a row. */
  | 'moreInput'
  /** The person stopped waiting. */
  | 'released'
  /** The debate went on without the rounds. */
  | 'overtaken';

export interface CycleContext {
  until: Extract<CycleEvent, { type: 'cycle.started' }>['until'];
  rounds: number;
  roundsDone: number;
  /** The last is carrying the rounds out, or did. The caps are on their usage together. */
  jobs: string[];
  /** The event that last started or resumed them. Its local facts name the model. */
  eventId: string;
  /** Where they go on after a failure. */
  step: 'proposals' | 'analysis' | 'reviews' | 'processing' | 'final' | 'nextRound';
  /** The questions that they wait for. */
  questions: string[];
  oneLapsed: boolean;
  /** The person has selected or deferred since they began to wait. */
  chosenSince: boolean;
  stop: StopReason | null;
}

export const noCycle: CycleContext = {
  until: 'rounds',
  rounds: 0,
  roundsDone: 0,
  jobs: [],
  eventId: '',
  step: 'nextRound',
  questions: [],
  oneLapsed: false,
  chosenSince: false,
  stop: null,
};

export function stoppedEarly({ stop }: CycleContext): boolean {
  return stop === 'cap' || stop === 'moreInput' || stop === 'stalled' || stop === 'noNews';
}

/** What an event that the chart has accepted changes in its context. */
export function remember(context: CycleContext, event: CycleEvent): Partial<CycleContext> {
  const { id: eventId } = event;

  switch (event.type) {
    case 'cycle.started':
      return { ...noCycle, eventId, until: event.until, rounds: event.rounds, jobs: [event.job] };
    case 'cycle.resumed':
      return { eventId, jobs: [...context.jobs, event.job] };
    case 'cycle.paused': {
      const { rounds, roundsDone, jobs, answers } = event;
      return { ...noCycle, ...answers, eventId, rounds, roundsDone, jobs };
    }
    case 'analysis.recorded':
      return {
        step: 'nextRound',
        roundsDone: context.roundsDone + (context.step === 'processing' ? 1 : 0),
      };
    case 'question.answered':
    case 'question.lapsed':
      return {
        questions: context.questions.filter((question) => question !== event.question),
        oneLapsed: context.oneLapsed || event.type === 'question.lapsed',
      };
    default:
      return { chosenSince: event.type !== 'problem.reopened' };
  }
}
