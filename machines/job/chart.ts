import { and, assign, setup } from 'xstate';
import type { Chart, ChartState, Refusal } from '../chart';
import { firstUnmet, toGuards, type Requirement } from '../guards';
import { tagsIn } from '../tags';
import { jobEventData, type JobEvent, type JobOutcome } from './events';

export type JobStatus = 'queued' | 'running' | 'cancelling' | JobOutcome;

interface JobContext {
  /** Null until the job has been requested. */
  request: { keyless: boolean; problems: number } | null;
}

export type JobState = ChartState<JobStatus, JobContext>;

const requirements = {
  isNew: {
    holds: ({ request }) => request === null,
    reason: 'This job has already been requested.',
    fix: 'Start a new job.',
  },
  exists: {
    holds: ({ request }) => request !== null,
    code: 'not_found',
    reason: 'There is no such job.',
    fix: 'Check the id against the list of jobs.',
  },
  mayCancel: {
    holds: ({ request }, event) => event.authority === 'person' || request?.keyless === true,
    code: 'forbidden',
    reason: 'The person started this job, so only the person can cancel it.',
    fix: 'Cancel it in the workspace, or send a key with the request.',
  },
} satisfies Record<string, Requirement<JobContext, JobEvent>>;

/** `wanted`: nobody has asked it to stop, so its runs may start and go on. */
type JobTag = 'wanted' | 'ended';

type RequirementName = keyof typeof requirements;

export const jobMachine = setup({
  types: { context: {} as JobContext, events: {} as JobEvent, tags: {} as JobTag },
  guards: toGuards<JobContext, JobEvent, RequirementName>(requirements),
}).createMachine({
  id: 'job',
  context: { request: null },
  initial: 'queued',
  states: {
    // A job is queued until its first run gets a slot, and may end without ever needing one.
    queued: {
      tags: 'wanted',
      on: {
        'job.queued': {
          guard: 'isNew',
          actions: assign({
            request: ({ event }) => ({
              keyless: event.authority !== 'person',
              problems: event.problems.length,
            }),
          }),
        },
        'job.started': { guard: 'exists', target: 'running' },
        'job.cancelRequested': {
          guard: and(['exists', 'mayCancel']),
          target: 'cancelling',
        },
        'job.succeeded': { guard: 'exists', target: 'done' },
        'job.stopped': { guard: 'exists', target: 'failed' },
        'job.interrupted': { guard: 'exists', target: 'interrupted' },
      },
    },
    running: {
      tags: 'wanted',
      on: {
        'job.cancelRequested': { guard: 'mayCancel', target: 'cancelling' },
        'job.succeeded': 'done',
        'job.stopped': 'failed',
        'job.interrupted': 'interrupted',
      },
    },
    cancelling: {
      on: {
        'job.cancelRequested': { guard: 'mayCancel', target: 'cancelling' },
        // The request came too late: the work is complete, and the record must say so.
        'job.succeeded': 'done',
        'job.stopped': 'cancelled',
        'job.interrupted': 'interrupted',
      },
    },
    done: { tags: 'ended' },
    failed: { tags: 'ended' },
    cancelled: { tags: 'ended' },
    interrupted: { tags: 'ended' },
  },
});

export const jobTags = tagsIn<JobStatus, JobTag>(jobMachine);

function explain({ value, context }: JobState, event: JobEvent): Refusal {
  if (jobTags.has(value, 'ended')) {
    return { reason: `This job has already ended (${value}).`, fix: 'Start a new job if needed.' };
  }

  const needed: RequirementName[] = event.type === 'job.queued' ? ['isNew'] : ['exists'];
  if (event.type === 'job.cancelRequested') needed.push('mayCancel');

  const unmet = firstUnmet<JobContext, JobEvent, RequirementName>(
    requirements,
    needed,
    context,
    event,
  );
  return unmet ?? { reason: `This job is already ${value}.`, fix: 'Wait for it to end.' };
}

export const jobChart: Chart<JobState> = {
  name: 'job',
  version: 1,
  machine: jobMachine,
  events: jobEventData,
  explain: (state, event) => explain(state, event as JobEvent),
};
