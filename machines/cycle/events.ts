import { z } from 'zod';
import { uid, type EventsOf } from '../chart';
import { earlierVersion } from '../versions';

/** What the command saw of the debate and the caps, so that the chart needs neither to decide. */
const firstSituation = z.object({
  move: z.enum(['analyse', 'review', 'needsAnswers', 'needsPlacing', 'nothingToReview']),
  reviewersDue: z.int(),
  /** There is a reply or other input that the primary has not been given. */
  hasNews: z.boolean(),
  /** Those that wait for the person. */
  questions: z.array(uid),
  /** Whether the last round changed a point, position, status or stance. */
  boardMoved: z.boolean(),
  atCap: z.boolean(),
});

const situation = firstSituation.extend({
  /** The next step that needs no person, if there is one. */
  due: z.enum(['analyse', 'review', 'process', 'finalise']).nullable(),
});

export type Situation = z.infer<typeof situation>;

const inJob = { job: uid, seen: situation };
const firstInJob = z.object({ job: uid, seen: firstSituation });
const rounds = z.int().min(1);
const firstPause = z.object({ rounds: z.int(), roundsDone: z.int(), jobs: z.array(uid) });

/** Also read by the round chart: a reviewer that the rounds wait for owes a reply. */
export const waitingEventData = {
  'cycle.started': z.object({
    ...inJob,
    rounds,
    /** They run until their rounds are done, the proposals are in, or the person is needed. */
    until: z.enum(['rounds', 'proposals', 'needed']),
    /** They begin with a proposal from everyone. */
    proposes: z.boolean(),
  }),
  /** `endsRounds`: it processed the replies of the last round that was asked for. */
  'cycle.analysed': z.object({ ...inJob, endsRounds: z.boolean() }),
  /** Every runner that was due has ended, with a reply or without. */
  'cycle.reviewed': z.object(inJob),
  /** `unasked`: the dispatcher found them due. Otherwise the person has said to go on. */
  'cycle.resumed': z.object({ ...inJob, unasked: z.boolean() }),
  'cycle.released': z.object({}),
  /** Rounds that were waiting when a ledger had format 2: for replies, or else for `answers`. */
  'cycle.paused': firstPause.extend({
    answers: z.object({ questions: z.array(uid), oneLapsed: z.boolean() }).nullable(),
  }),
};

export const ownEventData = {
  ...waitingEventData,
  /** Everyone who was asked for a proposal has ended, with one or without. */
  'cycle.proposed': z.object(inJob),
  /** The job failed, was cancelled or was interrupted in the middle of a step. */
  'cycle.halted': z.object({ job: uid }),
};

export const cycleEventData = {
  ...ownEventData,
  'analysis.recorded': z.object({}),
  'final.recorded': z.object({}),
  'question.answered': z.object({ question: uid }),
  'question.lapsed': z.object({ question: uid }),
  'problem.selected': z.object({}),
  'problem.deferred': z.object({}),
  'problem.reopened': z.object({}),
  'reopening.undone': z.object({}),
};

export type CycleEvent = EventsOf<typeof cycleEventData>;

function withNothingDue<Data extends z.infer<typeof firstInJob>>(data: Data): Data {
  return { ...data, seen: { ...data.seen, due: null } };
}

export const earlierCycleEvents = {
  'cycle.started': [
    earlierVersion(firstInJob.extend({ rounds }), (data) => ({
      ...withNothingDue(data),
      until: 'rounds',
      proposes: false,
    })),
  ],
  'cycle.analysed': [
    earlierVersion(firstInJob, (data) => ({ ...withNothingDue(data), endsRounds: false })),
  ],
  'cycle.reviewed': [earlierVersion(firstInJob, withNothingDue)],
  'cycle.resumed': [earlierVersion(firstInJob.extend({ unasked: z.boolean() }), withNothingDue)],
  'cycle.paused': [earlierVersion(firstPause, (data) => ({ ...data, answers: null }))],
};
