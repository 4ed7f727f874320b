import { z } from 'zod';
import { defineEvent } from '@/server/store/event';
import { withoutRows } from '@/server/store/projection';

/** In the problem's stream. `quotes` are the keys of the quotes and built lines that the decision can do without. */
export const driftAccepted = defineEvent(
  'drift.accepted',
  z.object({ quotes: z.array(z.string().regex(/^[\w:-]{1,100}$/)) }),
  ['note'],
);

/** Acceptances are few, so a check reads them straight from the log. */
export const driftProjection = withoutRows('problem', [driftAccepted]);
