import type { CycleEvent } from '../cycle/events';
import type { ProblemEvent } from '../problem/events';
import type { RoundEvent } from '../round/events';

export const CHART_NAMES = ['problem', 'round', 'cycle'] as const;

export type ChartName = (typeof CHART_NAMES)[number];

export type EventType = (ProblemEvent | RoundEvent | CycleEvent)['type'];

export const EVENT_LABELS: Record<EventType, string> = {
  'problem.created': 'Create the problem',
  'problem.edited': 'Edit the problem',
  'problem.deleted': 'Delete the problem',
  'problem.restored': 'Restore the problem',
  'problem.selected': 'Select',
  'problem.deferred': 'Defer',
  'conflict.found': 'A merge finds a conflict',
  'problem.reopened': 'Reopen',
  'problem.superseded': 'Supersede',
  'problem.reinstated': 'Reinstate',
  'problem.approved': 'Approve',
  'approval.amended': 'Amend',
  'approval.voided': 'Redact the brief',
  'building.waived': 'Mark as nothing to build',
  'alternative.added': 'Add an alternative',
  'alternative.edited': 'Edit an alternative',
  'alternative.deleted': 'Delete an alternative',
  'alternative.restored': 'Restore an alternative',
  'note.added': 'Add a note',
  'evidence.added': 'Add evidence',

  'primary.started': 'Start the primary',
  'primary.stopped': 'The primary stops',
  'analysis.recorded': 'Record an analysis',
  'final.recorded': 'Record a final proposal',
  'question.answered': 'Answer a question',
  'question.lapsed': 'A question lapses',
  'question.overtaken': 'A final proposal overtakes a question',
  'point.queried': 'Ask about a point',
  'point.ruled': 'Rule on a point',
  'ruling.withdrawn': 'Withdraw a ruling',
  'disagreement.resolved': 'Close a disagreement',

  'board.imported': 'Import a board',
  'disagreement.imported': 'Import a disagreement',

  'reviewers.chosen': 'Choose the reviewers',
  'reviewer.skipped': 'Go on without a reviewer',
  'handoff.recorded': 'Ask a reviewer',
  'reply.added': 'Add a reply',
  'reply.corrected': 'Correct a stance',
  'passage.placed': 'Place a passage',
  'reply.moved': 'Move a reply',
  'reply.withdrawn': 'Withdraw a reply',

  'cycle.started': 'Start rounds',
  'cycle.reviewed': 'The runners end',
  'cycle.analysed': 'The primary’s turn ends',
  'cycle.halted': 'The job is cut short',
  'cycle.resumed': 'Go on',
  'cycle.paused': 'Take over waiting rounds',
  'cycle.released': 'Stop waiting',

  'sending.started': 'Send',
  'sending.ended': 'Sending ends',
  'sending.reverted': 'Revert',
  'sending.revertUndone': 'Undo revert',
};

/** A name from a chart as words: `hasNewInput` is "has new input". */
export function inWords(name: string): string {
  return name.replaceAll(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
}

/** The same with a capital: `staleApproval` is "Stale approval". */
export function asTitle(name: string): string {
  return inWords(name).replace(/^./, (first) => first.toUpperCase());
}
