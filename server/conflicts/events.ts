import { z } from 'zod';
import { uid } from '@/machines/chart';
import { defineEvent } from '@/server/store/event';

const eventIds = z.array(z.string().regex(/^[0-9a-f]{64}$/));

/** The fold passes over what is `dropped`, so what is `kept` holds as it did in its own copy. */
export const conflictSettled = defineEvent(
  'conflict.settled',
  z.object({ kept: eventIds, dropped: eventIds }),
);

/** Only ledgers up to format 4 have it, and it changes nothing: a conflict is read from its sides. */
export const conflictFound = defineEvent('conflict.found', z.object({ selection: uid }));
