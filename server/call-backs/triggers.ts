import { planHeld, replyAdded } from '@/server/debate/events';
import { JOB_ENDINGS } from '@/server/rounds/cycle/dispatcher';

/** Only an event of these types can be an occasion. */
export const TRIGGERS: string[] = [...JOB_ENDINGS, replyAdded.type, planHeld.type];
