import { z } from 'zod';
import { uid, type EventsOf } from '../chart';

const JOB_KINDS = [
  'analyse',
  'review',
  'cycle',
  'finalise',
  'implement',
  /** A review of the built work. */
  'compare',
  'apply',
  'revert',
] as const;

export type JobKind = (typeof JOB_KINDS)[number];

export type JobOutcome = 'done' | 'failed' | 'cancelled' | 'interrupted';

export const jobEventData = {
  'job.started': z.object({}),
  'job.cancelRequested': z.object({}),
  'job.succeeded': z.object({}),
  /** The work stopped short. After a request to cancel, that is the cancellation. */
  'job.stopped': z.object({ code: z.string().max(40) }),
  /** The process that held the job's lease has gone. */
  'job.interrupted': z.object({}),
  'job.queued': z.object({
    kind: z.enum(JOB_KINDS),
    problems: z.array(uid),
    reviewer: z.string().nullable(),
  }),
};

export type JobEvent = EventsOf<typeof jobEventData>;
