import { z } from 'zod';
import { uid } from '@/machines/chart';
import { problemEventData } from '@/machines/problem/events';
import { defineEvent, eventsOfChart } from '@/server/store/event';

const count = z.int().min(0);

const chartEvent = eventsOfChart({
  ...problemEventData,
  'sending.started': problemEventData['sending.started'].extend({
    batch: uid,
    position: count,
    /** Null when it is sent by hand. */
    agent: z.string().nullable(),
    plannedChecks: count,
  }),
});

/** Its local facts are `StartFacts`. */
export const sendingStarted = chartEvent('sending.started');
export const sendingEnded = chartEvent('sending.ended');
export const sendingReverted = chartEvent('sending.reverted');
export const revertUndone = chartEvent('sending.revertUndone');

/** Its local facts are `CheckpointFacts`. The texts are empty where git gives no answer. */
export const sendingCheckpointed = defineEvent('sending.checkpointed', z.object({ uid }), [
  'branch',
  'commit',
]);

/** `denials` is JSON. */
export const sendingReported = defineEvent(
  'sending.reported',
  z.object({ uid, succeeded: z.boolean() }),
  ['report', 'denials'],
);

/** Its local facts are `CheckpointFacts`. `summary` is the JSON of a `ChangeSummary`. */
export const changesRecorded = defineEvent('sending.changesRecorded', z.object({ uid }), [
  'diff',
  'summary',
]);

export const sendingChecked = defineEvent(
  'sending.checked',
  z.object({
    uid,
    position: count,
    passed: z.boolean(),
    exitCode: z.int().nullable(),
    durationMs: z.number(),
  }),
  ['output'],
);

/**
 * What a revert, or the undoing of one, did on the disk. No chart reads it, so none can refuse what
 * has already happened. Its local facts are `RestoreFacts`; `paths` is the JSON of `RestoredPaths`.
 */
export const filesRestored = defineEvent(
  'sending.filesRestored',
  z.object({ uid, undo: z.boolean() }),
  ['paths'],
);

/** Its actor is the reviewer. */
export const sendingCompared = defineEvent(
  'sending.compared',
  z.object({ uid, truncated: z.boolean() }),
  ['answer'],
);
