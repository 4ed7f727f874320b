import type { CycleEvent } from '@/machines/cycle/events';
import type { JobKind } from '@/machines/job/events';
import type { ProblemEvent } from '@/machines/problem/events';
import type { RoundEvent } from '@/machines/round/events';
import type { TombstoneData } from '@/server/store/redaction';
import { plural } from '@/server/wording';

type ChartedEvent = ProblemEvent | RoundEvent | Extract<CycleEvent, { type: `cycle.${string}` }>;
type Wording = { [Event in ChartedEvent as Event['type']]: string | ((data: Event) => string) };

const RESOLVED = {
  accept: 'Accepted an objection',
  reject: 'Rejected an objection',
  own: 'Answered an objection with an alternative',
  defer: 'Deferred an objection',
  withdrawn: 'Closed a withdrawn objection',
};

const JOBS: Record<JobKind, string> = {
  analyse: 'an analysis',
  review: 'a review',
  cycle: 'automatic rounds',
  finalise: 'a final proposal',
  implement: 'work on an implementation',
  compare: 'a comparison of the diff with the brief',
  revert: 'a revert',
};

const SECONDS_IN = { day: 86_400, hour: 3600, minute: 60 };

const CHARTED: Wording = {
  'problem.created': 'Created the problem',
  'problem.edited': 'Edited the problem',
  'problem.deleted': 'Deleted the problem',
  'problem.restored': 'Restored the problem',
  'problem.selected': 'Selected an alternative',
  'problem.deferred': 'Deferred the problem',
  'conflict.found': 'Found that copies of the ledger had decided differently',
  'problem.reopened': 'Reopened the problem',
  'problem.superseded': 'Superseded the decision',
  'problem.reinstated': 'Reinstated the decision',
  'problem.approved': 'Approved the brief',
  'approval.amended': 'Approved an addendum to the brief',
  'approval.voided': 'Voided the approval by redacting its brief',
  'building.waived': 'Marked it as nothing to build',
  'alternative.added': ({ origin }) =>
    origin === 'final' ? 'Wrote a final proposal' : 'Added an alternative',
  'alternative.edited': 'Edited an alternative',
  'alternative.deleted': 'Deleted an alternative',
  'alternative.restored': 'Restored an alternative',
  'note.added': 'Added a note',
  'evidence.added': 'Added evidence',

  'primary.started': ({ stage }) =>
    stage === 'analyse' ? 'Started an analysis' : 'Asked for a final proposal',
  'primary.stopped': 'The primary stopped working',
  'analysis.recorded': ({ repaired }) =>
    `Analysed the problem${repaired ? ' (JSON repaired by you)' : ''}`,
  'final.recorded': 'Closed the debate with its final proposal',
  'question.answered': ({ assumed }) =>
    assumed ? 'Accepted an assumption' : 'Answered a question',
  'question.lapsed': ({ deadlineSeconds }) =>
    `Went on with the stated assumption after ${duration(deadlineSeconds)} without an answer (question_deadline_seconds)`,
  'question.overtaken': 'The final proposal overtook a question that nobody had answered',
  'point.queried': ({ key, reviewer }) => `Asked ${reviewer ?? 'the primary'} about ${key}`,
  'point.ruled': ({ key }) => `Ruled on ${key}`,
  'ruling.withdrawn': ({ key }) => `Withdrew the ruling on ${key}`,
  'disagreement.resolved': ({ resolution }) => RESOLVED[resolution],

  'reviewers.chosen': ({ reviewers }) => `Set the reviewers: ${reviewers.join(', ') || 'none'}`,
  'reviewer.skipped': ({ reviewer }) => `Went on without ${reviewer}`,
  'handoff.recorded': ({ reviewer, mode, byHand }) =>
    `${byHand ? 'Copied' : 'Sent'} the ${mode} handoff for ${reviewer}`,
  'reply.added': 'Replied',
  'reply.corrected': ({ key, stance }) => `Corrected a stance on ${key} to ${stance ?? 'none'}`,
  'passage.placed': ({ as, key, line }) => {
    const place = { nothing: 'nothing', concern: `the concern ${key}` }[as as string];
    return `Placed line ${line} of a reply as ${place ?? `${as} on ${key}`}`;
  },
  'reply.moved': ({ reviewer }) => `Moved a reply to ${reviewer}`,
  'reply.withdrawn': 'Withdrew a reply',
  'cycle.started': ({ rounds }) => `Started up to ${plural(rounds, 'automatic round')}`,
  'cycle.reviewed': 'The runners of an automatic round ended',
  'cycle.analysed': 'The primary’s turn in the automatic rounds ended',
  'cycle.halted': 'The automatic rounds were cut short',
  'cycle.resumed': 'Went on with the automatic rounds',
  'cycle.paused': 'Paused the automatic rounds',
  'board.imported': 'Imported the board',
  'disagreement.imported': 'Raised a disagreement',
  'cycle.released': 'Ended the wait of the automatic rounds',

  'sending.started': ({ byHand }) =>
    byHand ? 'Copied the brief for implementation' : 'Sent the brief for implementation',
  'sending.ended': ({ outcome }) =>
    outcome === 'sent'
      ? 'The implementation finished'
      : `The implementation was not completed: ${outcome}`,
  'sending.reverted': 'Reverted an implementation',
  'sending.revertUndone': 'Undid a revert',
};

const WORDING: Record<string, string | ((data: never) => string)> = {
  ...CHARTED,
  'prompt.issued': ({ byHand }: { byHand: boolean }) =>
    `${byHand ? 'Copied' : 'Wrote'} the prompt for the primary`,
  'precedents.sent': ({ records }: { records: string[] }) =>
    `Put ${plural(records.length, 'earlier decision')} in the prompt`,
  'text.redacted': ({ name, event }: TombstoneData) =>
    `Redacted the text “${name}” of event ${event.slice(0, 12)}`,
  'log.created': 'Created a work log',
  'log.set': 'Set a key in a work log',
  'log.noted': 'Added a note to a work log',
  'log.valueAllowed': 'Added a value to the vocabulary of a work log',
  'log.rolledUp': 'Rolled up entries of a work log',
  'log.closed': ({ ending }: { ending: string }) => `Closed a work log as ${ending}`,
  'log.superseded': 'Named the successor of a work log',
  'output.stored': 'Answered',
  'domain.set': 'Set the domain',
  'revisit.opened': 'Opened it to revisit an earlier decision',
  'deferral.dated': ({ returnsOn }: { returnsOn: string }) => `Set it to come back on ${returnsOn}`,
  'drift.accepted': 'Accepted that quoted code has gone',
  'record.written': 'Wrote a record',
  'record.imported': 'Imported a record',
  'record.superseded': 'Superseded the record',
  'record.reinstated': 'Reinstated the record',
  'sending.checkpointed': 'Took a checkpoint of the working directory',
  'sending.reported': ({ succeeded }: { succeeded: boolean }) =>
    succeeded ? 'Reported on the implementation' : 'Stopped before the implementation was complete',
  'sending.changesRecorded': 'Recorded the diff',
  'sending.checked': ({ position, passed }: { position: number; passed: boolean }) =>
    `Ran check ${position + 1}, which ${passed ? 'passed' : 'failed'}`,
  'sending.filesRestored': ({ undo }: { undo: boolean }) =>
    `Put the files back as they were ${undo ? 'before the revert' : 'before the implementation'}`,
  'sending.compared': 'Compared the diff with the brief',

  'job.queued': ({ kind, reviewer }: { kind: JobKind; reviewer: string | null }) =>
    `Asked for ${JOBS[kind]}${reviewer ? ` by ${reviewer}` : ''}`,
  'job.started': 'Started the job',
  'job.cancelRequested': 'Asked to cancel the job',
  'job.succeeded': 'Finished the job',
  'job.stopped': 'The job stopped short',
  'job.interrupted': 'The job was interrupted',
  'job.roundBegan': ({ round, rounds }: { round: number; rounds: number }) =>
    round === 0 ? 'Began the analysis before the rounds' : `Began round ${round} of ${rounds}`,
  'job.awaitedAnswers': 'Paused the automatic rounds for the primary’s questions',
  'job.capReached': ({ setting, cap, used }: { setting: string; cap: number; used: number }) =>
    `Stopped the rounds at ${Number(used.toFixed(4))}, which reached the cap of ${cap} (${setting})`,
  'run.started': ({
    agent,
    stage,
    model,
  }: {
    agent: string;
    stage: string;
    model: string | null;
  }) => `Started ${agent}${model ? ` (${model})` : ''} to ${stage}`,
  'run.ended': ({ failure }: { failure: string | null }) =>
    failure ? 'The run did not complete' : 'The run ended',
  'bundle.created': 'Wrote a signed replay bundle',
};

/** What an event's actor did, in a few words. Uses only its data, so it survives redaction. */
export function describeEvent(type: string, data: unknown): string {
  const wording = WORDING[type] ?? `Recorded ${type}`;
  return typeof wording === 'string' ? wording : wording(data as never);
}

function duration(seconds: number): string {
  const [unit, size] = Object.entries(SECONDS_IN).find(([, each]) => seconds % each === 0) ?? [
    'second',
    1,
  ];
  return (seconds / size).toLocaleString('en', { style: 'unit', unit, unitDisplay: 'long' });
}
