import { EVENT_WORDING } from '@/machines/inspect/event-wording';
import type { JobKind } from '@/machines/job/events';
import type { RunView } from '@/server/jobs/run-views';
import type { TombstoneData } from '@/server/store/redaction';
import { plural } from '@/server/wording';

const JOBS: Record<JobKind, string> = {
  analyse: 'an analysis',
  review: 'a review',
  cycle: 'automatic rounds',
  finalise: 'a final proposal',
  implement: 'work on an implementation',
  compare: 'a review of the work',
  apply: 'kept work to be applied',
  revert: 'a revert',
};

const WORDING: Record<string, string | ((data: never) => string)> = {
  ...Object.fromEntries(Object.entries(EVENT_WORDING).map(([type, [, said]]) => [type, said])),
  'proposals.requested': 'Wrote the prompt for independent proposals',
  'prompt.issued': ({ byHand }: { byHand: boolean }) =>
    `${byHand ? 'Copied' : 'Wrote'} the prompt for the primary`,
  'precedents.sent': ({ records }: { records: string[] }) =>
    `Put ${plural(records.length, 'earlier decision')} in the prompt`,
  'decisions.shown': ({ records }: { records: object[] }) =>
    `Told an agent of ${plural(records.length, 'standing decision')}`,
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
  'plan.commented': 'Commented on the plan',
  'plan.commentWithdrawn': 'Withdrew a comment on the plan',
  'plan.held': 'Waited for the person’s answer to the plan',
  'plan.sentBack': ({ agent }: { agent: string }) => `Sent the plan back to ${agent}`,
  'plan.approvalReported': 'Reported that the plan was approved in its own dialog',
  'conflict.found': 'Found that copies of the ledger had decided differently',
  'conflict.settled': 'Settled a conflict between copies of the ledger',
  'problem.moved': ({ parent }: { parent: string | null }) =>
    `Moved the problem ${parent ? 'under another' : 'to the top'}`,
  'move.undone': 'Undid a move that did not fit with the changes of another copy',
  'domain.set': 'Set the domain',
  'revisit.opened': 'Opened it to revisit an earlier decision',
  'predecessors.chosen': ({ predecessors }: { predecessors: string[] }) =>
    `Chose to supersede ${plural(predecessors.length, 'earlier decision')}`,
  'deferral.dated': ({ returnsOn }: { returnsOn: string }) => `Set it to come back on ${returnsOn}`,
  'drift.accepted': 'Accepted that the decision’s code has gone',
  'governed.changed': 'Changed which code the decision governs',
  'governed.named': 'Noted the code that the record names',
  'record.written': 'Wrote a record',
  'record.imported': 'Imported a record',
  'record.superseded': 'Superseded the record',
  'record.reinstated': 'Reinstated the record',
  'sending.checkpointed': ({ inCopy }: { inCopy: boolean }) =>
    `Took a checkpoint of the ${inCopy ? 'private copy' : 'working directory'}`,
  'sending.reported': ({ succeeded }: { succeeded: boolean }) =>
    succeeded ? 'Reported on the implementation' : 'Stopped before the implementation was complete',
  'sending.changesRecorded': 'Recorded the diff',
  'sending.checked': ({ position, passed }: { position: number; passed: boolean }) =>
    `Ran check ${position + 1}, which ${passed ? 'passed' : 'failed'}`,
  'sending.checksUnfinished': ({ positions }: { positions: number[] }) =>
    `Ended with no result for ${plural(positions.length, 'check')}`,
  'sending.filesApplied': 'Merged the work into the files',
  'sending.filesNotApplied': 'Could not merge the work into the files',
  'sending.filesDiscarded': ({ carriedOver }: { carriedOver: boolean }) =>
    carriedOver
      ? 'Carried a result over into the next run'
      : 'Gave up a result that had not been applied',
  'sending.reviewAsked': ({ reviewer }: { reviewer: string }) =>
    `Asked ${reviewer} to review the work`,
  'sending.reviewFailed': ({ reviewer }: { reviewer: string }) =>
    `Got no review of the work from ${reviewer}`,
  'sending.commented': 'Commented on a line of the work',
  'sending.commentWithdrawn': 'Withdrew a comment',
  'sending.filesRestored': ({ undo, whole }: { undo: boolean; whole: boolean }) =>
    `Put ${whole ? '' : 'some of '}the files back as they were ${undo ? 'before the revert' : 'before the implementation'}`,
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
  'run.started': ({ agent, stage, model }: Pick<RunView, 'agent' | 'stage' | 'model'>) =>
    `Started ${agent}${model ? ` (${model})` : ''} to ${stage}`,
  'run.noted': 'Noted something about the run',
  'run.ended': ({ failure }: { failure: string | null }) =>
    failure ? 'The run did not complete' : 'The run ended',
  'bundle.created': 'Wrote a signed replay bundle',
};

/** What an event's actor did, in a few words. Uses only its data, so it survives redaction. */
export function describeEvent(type: string, data: unknown): string {
  const wording = WORDING[type] ?? `Recorded ${type}`;
  return typeof wording === 'string' ? wording : wording(data as never);
}
