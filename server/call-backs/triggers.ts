import { planHeld, replyAdded } from '@/server/debate/events';
import { jobInterrupted, jobStopped, jobSucceeded } from '@/server/jobs/events';

export const ENDINGS: string[] = [jobSucceeded.type, jobStopped.type, jobInterrupted.type];

/** Only an event of these types can be an occasion. */
export const TRIGGERS: string[] = [...ENDINGS, replyAdded.type, planHeld.type];
