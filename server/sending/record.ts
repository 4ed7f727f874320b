import type { MergeResult } from '@/server/checkpoints/apply-merge';
import type { JobSummary } from '@/server/jobs/job-views';
import type { SendingCheck } from '@/server/store/generated/client';
import type { ChangeSummary } from './changes';

/** `kept`: it was built, and could not be applied. A kept result that is applied later is `sent`. */
export type SendingOutcome = 'sent' | 'kept' | 'failed' | 'cancelled' | 'interrupted';

export interface CheckView extends Omit<SendingCheck, 'eventId' | 'sendingUid' | 'position'> {
  /** Commands stay on the machine that ran them, so elsewhere this is "Check 1". */
  name: string;
}

export type MergedPaths = Pick<MergeResult, 'reverted' | 'conflicts' | 'failed'>;

/** Why a result was not applied. The path is empty where none is to blame. */
export interface Obstacle {
  path: string;
  reason: string;
}

export interface LineComment {
  id: string;
  path: string;
  line: number;
  /** The line is one that the work removed. */
  removed: boolean;
  body: string;
}

/** What is on record about one sending. Its diff is long, and is asked for separately. */
export interface SendingRecord {
  id: number;
  /** Null if a merge has overtaken the approval too. */
  approvalId: number | null;
  /** A merge changed the decision under it, so it no longer counts as that decision's. */
  overtaken: boolean;
  /** The other problems that were in the same run. */
  sentWith: number[];
  byHand: boolean;
  agent: string | null;
  agentSucceeded: boolean;
  startedAt: string;
  /** Null while it is under way. */
  outcome: SendingOutcome | null;
  job: Pick<JobSummary, 'id' | 'error' | 'outcome'> | null;
  /** Its job is still at work on this machine. */
  working: boolean;
  workdir: string | null;
  /** It was made in a private copy. Otherwise nothing tells the person's edits from the agent's. */
  inCopy: boolean;
  checkpointed: boolean;
  branch: string | null;
  commit: string | null;
  report: string;
  denials: string[];
  changes: ChangeSummary | null;
  plannedChecks: number;
  checks: CheckView[];
  comments: LineComment[];
  comparisons: { reviewer: string; answer: string; truncated: boolean; createdAt: string }[];

  /** What bringing the result out of its copy did. Null until then. */
  applied: MergedPaths | null;
  obstacles: Obstacle[];
  discarded: boolean;
  /** It is discarded because a later run went on from it. */
  carriedOver: boolean;
  /** It changed ignored or oversized files in its copy, which can be copied over. */
  hasKeptFiles: boolean;
  reverted: boolean;
  /** Some of its work has been taken back, and some is still there. */
  partlyReverted: boolean;
  /** What the latest revert, or its undoing, did. */
  restored: MergedPaths | null;
  restoredAt: string | null;
  /** Whichever is possible on this machine now. A revert in part can also be undone. */
  can: 'apply' | 'revert' | 'undoRevert' | null;
}
