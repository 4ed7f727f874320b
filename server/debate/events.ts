import { z } from 'zod';
import { created, uid } from '@/machines/chart';
import { coverage, earlierRoundEvents, roundEventData } from '@/machines/round/events';
import { POINT_KEY } from '@/machines/stance';
import { defineEvent, eventsOfChart } from '@/server/store/event';

const roundEvent = eventsOfChart(roundEventData, earlierRoundEvents);

export const primaryStage = z.enum(['analyse', 'finalise']);

export type PrimaryStage = z.infer<typeof primaryStage>;

export const primaryStarted = roundEvent('primary.started');
export const primaryStopped = roundEvent('primary.stopped');

export const promptIssued = defineEvent(
  'prompt.issued',
  z.object({ uid, stage: primaryStage, byHand: z.boolean(), ...coverage.shape }),
  ['prompt'],
);
/** The one prompt that everyone is given for an independent proposal. */
export const proposalsRequested = defineEvent('proposals.requested', z.object({}), ['prompt']);
export const outputStored = defineEvent(
  'output.stored',
  z.object({ ...created, stage: primaryStage, prompt: uid.nullable(), run: uid.nullable() }),
  ['output'],
);

/** Both texts are JSON. */
export const analysisRecorded = roundEvent('analysis.recorded', ['analysis', 'warnings']);
export const finalRecorded = roundEvent('final.recorded');

export const planCommented = defineEvent(
  'plan.commented',
  z.object({ uid, analysis: uid, key: z.string().regex(POINT_KEY).nullable() }),
  ['words', 'body'],
);
export const planCommentWithdrawn = defineEvent('plan.commentWithdrawn', z.object({ uid }));

export const PLANNING_AGENTS = ['claude', 'codex', 'gemini'] as const;

export type PlanningAgent = (typeof PLANNING_AGENTS)[number];

const withAgent = z.object({ analysis: uid, agent: z.enum(PLANNING_AGENTS) });

/** The agent that wrote the plan waits for the person. Its process is a local fact. */
export const planHeld = defineEvent('plan.held', withAgent);
/** With the reviewers' objections or, on the person's authority, with their feedback. */
export const planSentBack = defineEvent('plan.sentBack', withAgent, ['feedback']);
/** Testimony: it approves nothing here. */
export const planApprovalReported = defineEvent('plan.approvalReported', withAgent);

export const questionAnswered = roundEvent('question.answered', ['question', 'body']);
export const answerWithdrawn = roundEvent('answer.withdrawn');
export const questionLapsed = roundEvent('question.lapsed', ['question', 'assumption']);
export const questionOvertaken = roundEvent('question.overtaken', ['question', 'assumption']);
export const questionReasked = roundEvent('question.reasked');
export const pointQueried = roundEvent('point.queried', ['body']);
export const pointMerged = roundEvent('point.merged');
export const pointUnmerged = roundEvent('point.unmerged');

export const reviewersChosen = roundEvent('reviewers.chosen');
export const reviewerSkipped = roundEvent('reviewer.skipped');
/** `seen` is JSON. */
export const handoffRecorded = roundEvent('handoff.recorded', ['handoff', 'seen']);
/** `receipt` is JSON. */
export const replyAdded = roundEvent('reply.added', ['body', 'receipt']);
export const replyCorrected = roundEvent('reply.corrected');
export const passagePlaced = roundEvent('passage.placed', ['words']);
export const passageUnplaced = roundEvent('passage.unplaced');
export const replyMoved = roundEvent('reply.moved');
export const reviewsOutdated = roundEvent('reviews.outdated');
export const replyWithdrawn = roundEvent('reply.withdrawn');

export const boardImported = roundEvent('board.imported');
export const disagreementImported = roundEvent('disagreement.imported', [
  'summary',
  'quote',
  'reason',
]);

export const pointRuled = roundEvent('point.ruled', ['body']);
export const rulingWithdrawn = roundEvent('ruling.withdrawn');
export const disagreementResolved = roundEvent('disagreement.resolved', ['note']);
export const disagreementReopened = roundEvent('disagreement.reopened');
