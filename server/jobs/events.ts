import { z } from 'zod';
import { uid } from '@/machines/chart';
import { jobEventData } from '@/machines/job/events';
import { earlierVersion } from '@/machines/versions';
import { defineEvent, eventsOfChart } from '@/server/store/event';

const jobEvent = eventsOfChart(jobEventData);

export const jobQueued = jobEvent('job.queued');
export const jobStarted = jobEvent('job.started');
export const jobCancelRequested = jobEvent('job.cancelRequested');
export const jobSucceeded = jobEvent('job.succeeded', ['outcome']);
export const jobStopped = jobEvent('job.stopped', ['cause', 'fix']);
export const jobInterrupted = jobEvent('job.interrupted', ['cause', 'fix']);

/** Where automatic rounds have got to. Round 0 is the analysis that comes before any review. */
export const jobRoundBegan = defineEvent(
  'job.roundBegan',
  z.object({ round: z.int().min(0), rounds: z.int().min(1) }),
);

/** In format 2: automatic rounds stopped for questions. An upgrade hands them to the cycle chart. */
export const jobAwaitedAnswers = defineEvent(
  'job.awaitedAnswers',
  z.object({
    analysis: uid,
    questions: z.array(uid),
    rounds: z.int(),
    roundsDone: z.int(),
    jobs: z.array(uid),
  }),
);

export const jobCapReached = defineEvent(
  'job.capReached',
  z.object({
    setting: z.enum(['cycle_max_cost_usd', 'cycle_max_tokens']),
    cap: z.number(),
    used: z.number(),
  }),
);

const reported = z.number().nullable();

const usage = z.object({
  inputTokens: reported,
  cacheReadTokens: reported,
  cacheWriteTokens: reported,
  outputTokens: reported,
  reasoningTokens: reported,
  costUsd: reported,
  turns: reported,
  toolCalls: reported,
  models: z.array(z.string()),
  partial: z.boolean(),
});

const failure = z.enum([
  'notInstalled',
  'notLoggedIn',
  'rateLimited',
  'timedOut',
  'cancelled',
  'interrupted',
  'emptyAnswer',
  'tooMuchOutput',
  'failed',
]);

export type RunFailureKind = z.infer<typeof failure>;

const firstRunStart = z.object({
  uid,
  stage: z.enum(['analyse', 'review', 'finalise', 'implement', 'compare']),
  agent: z.string(),
  /** Any name, so that a copy of the ledger can hold runs of a tool that this release lacks. */
  tool: z.string().regex(/^[a-z][a-z0-9-]{0,39}$/),
  model: z.string().nullable(),
  round: z.int().nullable(),
});

export const runStarted = defineEvent(
  'run.started',
  firstRunStart.extend({ stage: z.enum([...firstRunStart.shape.stage.options, 'propose']) }),
  [],
  [earlierVersion(firstRunStart, (data) => data)],
);

/** `notices` is a JSON list of what the person should know of a run, such as who is billed. */
export const runNoted = defineEvent('run.noted', z.object({ uid }), ['notices']);

/** `denials` and `changedFiles` are JSON lists. `answer` is empty if it was recorded elsewhere. */
export const runEnded = defineEvent(
  'run.ended',
  z.object({
    uid,
    failure: failure.nullable(),
    exitCode: z.int().nullable(),
    durationMs: z.number().nullable(),
    usage: usage.nullable(),
  }),
  ['cause', 'fix', 'answer', 'denials', 'changedFiles'],
);
