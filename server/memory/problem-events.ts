import { z } from 'zod';
import { uid } from '@/machines/chart';
import { problemEventData } from '@/machines/problem/events';
import { defineEvent, eventsOfChart } from '@/server/store/event';

const problemEvent = eventsOfChart(problemEventData);

export const problemSuperseded = problemEvent('problem.superseded');
export const problemReinstated = problemEvent('problem.reinstated');

export const domainSet = defineEvent('domain.set', z.object({}), ['domain']);

/** In the successor's stream. `predecessor` is a record or a problem. */
export const revisitOpened = defineEvent('revisit.opened', z.object({ predecessor: uid }));

/** In the successor's stream, with an approval. It replaces an earlier choice. */
export const predecessorsChosen = defineEvent(
  'predecessors.chosen',
  z.object({ predecessors: z.array(uid) }),
);

export const deferralDated = defineEvent(
  'deferral.dated',
  z.object({ deferral: uid, returnsOn: z.iso.date() }),
);
