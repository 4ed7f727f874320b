import type { JobSummary } from '@/server/jobs/job-views';
import type { SendingCheck } from '@/server/store/generated/client';
import type { ChangeSummary } from './changes';
import type { RestoredPaths } from './record-revert';

export type SendingOutcome = 'sent' | 'failed' | 'cancelled' | 'interrupted';

export interface CheckView extends Omit<SendingCheck, 'eventId' | 'sendingUid' | 'position'> {
  /** Commands stay on the machine that ran them, so elsewhere this is "Check 1". */
  name: string;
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
  startedAt: string;
  /** Null while it is under way. */
  outcome: SendingOutcome | null;
  job: Pick<JobSummary, 'id' | 'error' | 'outcome'> | null;
  /** Its job is still at work on this machine. */
  working: boolean;
  workdir: string | null;
  checkpointed: boolean;
  branch: string | null;
  commit: string | null;
  report: string;
  denials: string[];
  changes: ChangeSummary | null;
  plannedChecks: number;
  checks: CheckView[];
  comparisons: { reviewer: string; answer: string; truncated: boolean; createdAt: string }[];
  reverted: boolean;
  /** What the latest revert, or its undoing, did. */
  restored: RestoredPaths | null;
  /** Whichever of the two is possible on this machine now. */
  can: 'revert' | 'undoRevert' | null;
}
