import { z } from 'zod';
import { uid } from '@/machines/chart';
import { defineEvent } from '@/server/store/event';

/**
 * In the problem's stream: the labels, such as `#3`, by which its agents have been told of records.
 * Another clone may number them differently, so an agent's words are read by these.
 */
export const decisionsShown = defineEvent(
  'decisions.shown',
  z.object({ records: z.array(z.object({ uid, label: z.string().regex(/^(#|d-)\d{1,15}$/) })) }),
);

/** In the problem's stream, after the prompt that carried these records. */
export const precedentsSent = defineEvent(
  'precedents.sent',
  z.object({ prompt: uid, records: z.array(uid) }),
);
