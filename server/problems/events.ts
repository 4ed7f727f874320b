import { z } from 'zod';
import { uid } from '@/machines/chart';
import { earlierProblemEvents, problemEventData } from '@/machines/problem/events';
import { roundEventData } from '@/machines/round/events';
import { defineEvent, eventsOfChart } from '@/server/store/event';

const problemEvent = eventsOfChart(problemEventData, earlierProblemEvents);
const roundEvent = eventsOfChart(roundEventData);

export const problemCreated = problemEvent('problem.created', ['title', 'context']);
export const problemEdited = problemEvent('problem.edited', ['title', 'context']);
export const problemDeleted = problemEvent('problem.deleted');
export const problemRestored = problemEvent('problem.restored');

/** From one parent to another. Null is the top. */
const move = z.object({ from: uid.nullable(), parent: uid.nullable() });

export const problemMoved = defineEvent('problem.moved', move);
/** With another copy's changes, the move left no tree. It counts only while `from` is the parent. */
export const moveUndone = defineEvent('move.undone', move);

export const alternativeAdded = problemEvent('alternative.added', [
  'title',
  'description',
  'rationale',
]);
export const alternativeEdited = problemEvent('alternative.edited', ['title', 'description']);
export const alternativeDeleted = problemEvent('alternative.deleted');
export const alternativeRestored = problemEvent('alternative.restored');

export const noteAdded = roundEvent('note.added', ['body']);
/** `check` is JSON. */
export const evidenceAdded = roundEvent('evidence.added', ['quote', 'source', 'check']);

export const problemSelected = problemEvent('problem.selected', ['rationale']);
export const problemDeferred = problemEvent('problem.deferred', ['rationale']);
export const problemReopened = problemEvent('problem.reopened');
export const reopeningUndone = problemEvent('reopening.undone');

/** `quotes` is JSON: the evidence behind the decision, as checked at that moment. */
export const problemApproved = problemEvent('problem.approved', ['brief', 'note', 'quotes']);
export const approvalAmended = problemEvent('approval.amended', ['brief', 'note', 'quotes']);
export const approvalVoided = problemEvent('approval.voided');
export const buildingWaived = problemEvent('building.waived');
