import { z } from 'zod';
import { created, uid, type EventsOf } from '../chart';
import { waitingEventData } from '../cycle/events';
import { PLACES, POINT_KEY, SEVERITIES, STANCES } from '../stance';
import { earlierVersion } from '../versions';

const key = z.string().regex(POINT_KEY);
const reviewer = z.string().min(1).max(100);
const stance = z.enum(STANCES);

export const RESOLUTIONS = ['accept', 'reject', 'own', 'defer', 'withdrawn'] as const;

export type Resolution = (typeof RESOLUTIONS)[number];

/** Read by both charts: they settle the board, and an approval rests on them. */
export const rulingEventData = {
  'point.ruled': z.object({
    ...created,
    key,
    side: z.enum(['primary', 'reviewer', 'own', 'answer']),
    reviewer: reviewer.nullable(),
    answer: uid.nullable(),
  }),
  'ruling.withdrawn': z.object({ key }),
  'disagreement.resolved': z.object({
    uid,
    resolution: z.enum(RESOLUTIONS),
    alternative: uid.nullable(),
  }),
  'disagreement.reopened': z.object({ uid }),
};

/** What a prompt held, so that anything arriving while the primary works stays new. */
export const coverage = z.object({
  /** The ids of the events behind the replies and other input in it. */
  consumed: z.array(z.string()),
  /** The id of the last event that had changed the debate. */
  asOf: z.string(),
});

export type Coverage = z.infer<typeof coverage>;

const firstReplyData = z.object({
  ...created,
  reviewer,
  /** The analysis that the reviewer had seen. */
  analysis: uid.nullable(),
  run: uid.nullable(),
  stances: z.array(z.object({ key, stance })),
  /** The keys given to the new points that it raised. */
  raised: z.array(key),
  badQuotes: z.int(),
  /** From another program, which states the board itself. Its objections open nothing. */
  imported: z.literal(true).optional(),
});

const secondReplyData = firstReplyData.extend({
  /** For each passage that could not be placed, the point that it is about, if that is known. */
  unclear: z.array(key.nullable()),
  /** Without one it is kept, but is no review: the reviewer is still waited for. */
  hasVerdict: z.boolean(),
});

const firstAnalysisData = z.object({
  ...created,
  ...coverage.shape,
  output: uid,
  repaired: z.boolean(),
  /** A question that is asked again keeps its uid, and so its answer. */
  questions: z.array(uid),
  points: z.array(
    z.object({
      key,
      /** Whether the position differs from the one before. */
      moved: z.boolean(),
      claim: z.enum(['agreed', 'disputed', 'open', 'decided']),
    }),
  ),
});

export const roundEventData = {
  'problem.edited': z.object({}),
  'note.added': z.object(created),
  'evidence.added': z.object({ ...created, alternative: uid.nullable() }),
  'alternative.added': z.object({ origin: z.string() }),

  'primary.started': z.object({ job: uid, stage: z.enum(['analyse', 'finalise']) }),
  'primary.stopped': z.object({ job: uid }),

  /** A plan is a text whose parts are the points. It has no `output` unless the primary revised it. */
  'analysis.recorded': firstAnalysisData.extend({ output: uid.nullable(), isPlan: z.boolean() }),
  'final.recorded': z.object({
    ...coverage.shape,
    output: uid,
    alternative: uid,
    repaired: z.boolean(),
  }),

  'question.answered': z.object({ ...created, question: uid, assumed: z.boolean() }),
  /** The question waits again. `assumed` is that of the answer. With `only`, earlier answers stay. */
  'answer.withdrawn': z.object({ question: uid, assumed: z.boolean(), only: uid.optional() }),
  /** The deadline passed, so the debate goes on with the stated assumption. It is no answer. */
  'question.lapsed': z.object({ question: uid, deadlineSeconds: z.int().positive() }),
  /** A final proposal was written while the question was waiting. */
  'question.overtaken': z.object({ question: uid }),
  /** Asked again with another assumption than the one under which it was answered, or lapsed. */
  'question.reasked': z.object({ question: uid }),
  /** The person asks about one point. A null `reviewer` means the primary. */
  'point.queried': z.object({ uid, key, reviewer: reviewer.nullable() }),
  /** A concern says the same as the point `into`, and is settled with it. Both keep their words. */
  'point.merged': z.object({ key, into: key }),
  'point.unmerged': z.object({ key }),

  /** `pinned` is the person's choice for this problem; otherwise the panel follows the settings. */
  'reviewers.chosen': z.object({ reviewers: z.array(reviewer), pinned: z.boolean() }),
  'reviewer.skipped': z.object({ reviewer }),
  'handoff.recorded': z.object({
    ...created,
    reviewer,
    analysis: uid,
    mode: z.enum(['full', 'delta']),
    byHand: z.boolean(),
    blind: z.boolean(),
    asked: z.array(key),
    /** The person put a question to the reviewer after this text was written. */
    missedQuery: z.literal(true).optional(),
  }),
  /** With `sending`, it reviews what that one built, and its concerns are findings. */
  'reply.added': secondReplyData.extend({ sending: uid.nullable() }),
  'reply.corrected': z.object({ reply: uid, key, stance: stance.nullable() }),
  /** Words of a reply are given a place, by the person or as the primary's reading. */
  'passage.placed': z.object({
    reply: uid,
    /** The positions, among the reply's unclear passages, of those that the words cover. */
    passages: z.array(z.int().min(0)),
    line: z.int().positive(),
    as: z.enum(PLACES),
    /** The stance's point, or the new concern's. With `nothing`: a concern that was misread. */
    key: key.nullable(),
    severity: z.enum(SEVERITIES).nullable(),
  }),
  /** Takes back the person's placing of an unclear passage, which is then unclear again. */
  'passage.unplaced': z.object({ reply: uid, passage: z.int().min(0), line: z.int().positive() }),
  /** It was saved under the wrong name. `analysis` is the one that its real author had seen. */
  'reply.moved': z.object({ reply: uid, reviewer, analysis: uid.nullable() }),
  'reply.withdrawn': z.object({ reply: uid }),
  /** The work that they read has been reverted, or with `false` is back. */
  'reviews.outdated': z.object({ sending: uid, outdated: z.boolean() }),

  /** The whole board as another program left it. */
  'board.imported': z.object({
    points: z.array(z.object({ key, status: z.enum(['agreed', 'disputed', 'open']) })),
  }),
  'disagreement.imported': z.object({
    ...created,
    reviewer,
    alternative: uid.nullable(),
    recommendation: z.enum(['accept', 'reject']).nullable(),
  }),

  ...rulingEventData,
  ...waitingEventData,
};

export type RoundEvent = EventsOf<typeof roundEventData>;

export type EventOf<Type> = Extract<RoundEvent, { type: Type }>;

export const earlierRoundEvents = {
  'analysis.recorded': [earlierVersion(firstAnalysisData, (data) => ({ ...data, isPlan: false }))],
  // A stored reply keeps the reading that it has.
  'reply.added': [
    earlierVersion(firstReplyData, (data) => ({ ...data, unclear: [], hasVerdict: true })),
    earlierVersion(secondReplyData, (data) => ({ ...data, sending: null })),
  ],
};
