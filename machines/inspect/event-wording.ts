import type { CycleEvent } from '../cycle/events';
import type { ProblemEvent } from '../problem/events';
import type { RoundEvent } from '../round/events';

type ChartedEvent = ProblemEvent | RoundEvent | Extract<CycleEvent, { type: `cycle.${string}` }>;

/** What the charts call an event, and what the audit trail says once it has happened. */
type Wording = {
  [Event in ChartedEvent as Event['type']]: [
    label: string,
    said: string | ((data: Event) => string),
  ];
};

const RESOLVED = {
  accept: 'Accepted an objection',
  reject: 'Rejected an objection',
  own: 'Answered an objection with an alternative',
  defer: 'Deferred an objection',
  withdrawn: 'Closed a withdrawn objection',
};

const ENDED: Partial<Record<string, string>> = {
  sent: 'The implementation finished',
  kept: 'The implementation finished, but could not be applied',
};

const ASSESSED = {
  failed: 'Found that the run had failed',
  conflict: 'Found that the work could not be applied',
  noChange: 'Found that no file had changed',
  checkFailed: 'Found that a check had failed',
  checksUnfinished: 'Found that the checks had not all run',
  partial: 'Found that only part of the work may have been applied',
  complete: 'Found the work ready to accept',
};

const SECONDS_IN = { day: 86_400, hour: 3600, minute: 60 };

export const EVENT_WORDING: Wording = {
  'problem.created': ['Create the problem', 'Created the problem'],
  'problem.edited': ['Edit the problem', 'Edited the problem'],
  'problem.deleted': ['Delete the problem', 'Deleted the problem'],
  'problem.restored': ['Restore the problem', 'Restored the problem'],
  'problem.selected': ['Select', 'Selected an alternative'],
  'problem.deferred': ['Defer', 'Deferred the problem'],
  'problem.reopened': ['Reopen', 'Reopened the problem'],
  'reopening.undone': ['Undo reopening', 'Undid the reopening'],
  'problem.superseded': ['Supersede', 'Superseded the decision'],
  'problem.reinstated': ['Reinstate', 'Reinstated the decision'],
  'problem.approved': ['Approve', 'Approved the brief'],
  'approval.amended': ['Amend', 'Approved an addendum to the brief'],
  'approval.voided': ['Redact the brief', 'Voided the approval by redacting its brief'],
  'building.waived': ['Mark as nothing to build', 'Marked it as nothing to build'],
  'alternative.added': [
    'Add an alternative',
    ({ origin }) => (origin === 'final' ? 'Wrote a final proposal' : 'Added an alternative'),
  ],
  'alternative.edited': ['Edit an alternative', 'Edited an alternative'],
  'alternative.deleted': ['Delete an alternative', 'Deleted an alternative'],
  'alternative.restored': ['Restore an alternative', 'Restored an alternative'],
  'note.added': ['Add a note', 'Added a note'],
  'evidence.added': ['Add evidence', 'Added evidence'],

  'primary.started': [
    'Start the primary',
    ({ stage }) => (stage === 'analyse' ? 'Started an analysis' : 'Asked for a final proposal'),
  ],
  'primary.stopped': ['The primary stops', 'The primary stopped working'],
  'analysis.recorded': [
    'Record an analysis',
    ({ repaired, isPlan }) =>
      `${isPlan ? 'Put a plan up for review' : 'Analysed the problem'}${repaired ? ' (JSON repaired by you)' : ''}`,
  ],
  'final.recorded': ['Record a final proposal', 'Closed the debate with its final proposal'],
  'question.answered': [
    'Answer a question',
    ({ assumed }) => (assumed ? 'Accepted an assumption' : 'Answered a question'),
  ],
  'question.lapsed': [
    'A question lapses',
    ({ deadlineSeconds }) =>
      `Went on with the stated assumption after ${duration(deadlineSeconds)} without an answer (question_deadline_seconds)`,
  ],
  'question.overtaken': [
    'A final proposal overtakes a question',
    'The final proposal overtook a question that nobody had answered',
  ],
  'question.reasked': [
    'A question is asked again',
    'Asked a question again, with another assumption',
  ],
  'point.queried': [
    'Ask about a point',
    ({ key, reviewer }) => `Asked ${reviewer ?? 'the primary'} about ${key}`,
  ],
  'point.ruled': ['Rule on a point', ({ key }) => `Ruled on ${key}`],
  'ruling.withdrawn': ['Withdraw a ruling', ({ key }) => `Withdrew the ruling on ${key}`],
  'disagreement.resolved': ['Close a disagreement', ({ resolution }) => RESOLVED[resolution]],
  'disagreement.reopened': ['Reopen a disagreement', 'Reopened a disagreement'],
  'answer.withdrawn': ['Withdraw an answer', 'Withdrew an answer'],
  'point.merged': ['Merge a duplicate concern', ({ key, into }) => `Merged ${key} into ${into}`],
  'point.unmerged': [
    'Separate a merged concern',
    ({ key }) => `Made ${key} a point of its own again`,
  ],

  'board.imported': ['Import a board', 'Imported the board'],
  'disagreement.imported': ['Import a disagreement', 'Raised a disagreement'],

  'reviewers.chosen': [
    'Choose the reviewers',
    ({ reviewers }) => `Set the reviewers: ${reviewers.join(', ') || 'none'}`,
  ],
  'reviewer.skipped': ['Go on without a reviewer', ({ reviewer }) => `Went on without ${reviewer}`],
  'handoff.recorded': [
    'Ask a reviewer',
    ({ reviewer, mode, byHand }) =>
      `${byHand ? 'Copied' : 'Sent'} the ${mode} handoff for ${reviewer}`,
  ],
  'reply.added': ['Add a reply', ({ sending }) => (sending ? 'Reviewed the work' : 'Replied')],
  'reply.corrected': [
    'Correct a stance',
    ({ key, stance }) => `Corrected a stance on ${key} to ${stance ?? 'none'}`,
  ],
  'passage.placed': [
    'Place a passage',
    ({ as, key, line }) => {
      const place = { nothing: 'nothing', concern: `the concern ${key}` }[as as string];
      return `Placed line ${line} of a reply as ${place ?? `${as} on ${key}`}`;
    },
  ],
  'passage.unplaced': [
    'Undo a placing',
    ({ line }) => `Took back the placing of line ${line} of a reply`,
  ],
  'reply.moved': ['Move a reply', ({ reviewer }) => `Moved a reply to ${reviewer}`],
  'reviews.outdated': [
    'Reviewed work is reverted',
    ({ outdated }) =>
      outdated
        ? 'Set aside the reviews of reverted work'
        : 'Counted the reviews of that work again',
  ],
  'reply.withdrawn': ['Withdraw a reply', 'Withdrew a reply'],

  'cycle.started': [
    'Start rounds',
    ({ rounds, until }) =>
      ({
        rounds: `Started up to ${rounds} automatic round${rounds === 1 ? '' : 's'}`,
        proposals: 'Asked everyone for a proposal',
        needed: 'Started all that needs no person',
      })[until],
  ],
  'cycle.proposed': ['The proposers end', 'Everyone who was asked for a proposal ended'],
  'cycle.reviewed': ['The runners end', 'The runners of an automatic round ended'],
  'cycle.analysed': ['The primary’s turn ends', 'The primary’s turn in the automatic rounds ended'],
  'cycle.halted': ['The job is cut short', 'The automatic rounds were cut short'],
  'cycle.resumed': ['Go on', 'Went on with the automatic rounds'],
  'cycle.paused': ['Take over waiting rounds', 'Paused the automatic rounds'],
  'cycle.released': ['Stop waiting', 'Ended the wait of the automatic rounds'],

  'sending.started': [
    'Send',
    ({ byHand }) =>
      byHand ? 'Copied the brief for implementation' : 'Sent the brief for implementation',
  ],
  'sending.ended': [
    'Sending ends',
    ({ outcome }) => ENDED[outcome] ?? `The implementation was not completed: ${outcome}`,
  ],
  'sending.assessed': ['The work is assessed', ({ standing }) => ASSESSED[standing]],
  'sending.applied': ['Apply the kept work', 'Applied the work that had been kept'],
  'sending.discarded': ['Discard the kept work', 'Discarded the work that had been kept'],
  'work.accepted': ['Accept the work', 'Accepted the work'],
  'sending.reverted': ['Revert', 'Reverted an implementation'],
  'sending.revertUndone': ['Undo revert', 'Undid a revert'],
};

export function labelOf(type: keyof Wording): string {
  return EVENT_WORDING[type][0];
}

function duration(seconds: number): string {
  const [unit, size] = Object.entries(SECONDS_IN).find(([, each]) => seconds % each === 0) ?? [
    'second',
    1,
  ];
  return (seconds / size).toLocaleString('en', { style: 'unit', unit, unitDisplay: 'long' });
}
