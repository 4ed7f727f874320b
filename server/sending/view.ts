import { summarise, type JobSummary } from '@/server/jobs/job-views';
import { requireProblem } from '@/server/problems/find';
import { fromJson, type Db } from '@/server/store/db';
import type { Sending } from '@/server/store/generated/client';
import { textOf } from '@/server/store/log';
import { changesOf, type ChangeSummary } from './changes';
import { factsOf } from './local-facts';
import type { RestoredPaths } from './record-revert';
import { fellShort, warningsOn, type SendingWarning } from './warnings';

type SendingOutcome = 'sent' | 'failed' | 'cancelled' | 'interrupted';

interface CheckView {
  /** Commands stay on the machine that ran them, so elsewhere this is "Check 1". */
  name: string;
  passed: boolean;
  exitCode: number | null;
  durationMs: number;
  output: string;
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

export interface SendingView extends SendingRecord {
  warnings: SendingWarning[];
  /** It failed, changed nothing or failed a check, so a follow-up is in order. */
  fellShort: boolean;
}

/** Newest first. */
export async function sendingsOf(db: Db, problemId: number): Promise<SendingView[]> {
  const problem = await requireProblem(db, problemId);
  const sendings = await db.sending.findMany({
    where: { problemUid: problem.uid },
    orderBy: [{ depth: 'desc' }, { uid: 'asc' }],
  });

  const views = [];
  for (const sending of sendings) views.push(await sendingView(db, sending));
  return views;
}

export async function sendingView(db: Db, sending: Sending): Promise<SendingView> {
  const record = await recordOf(db, sending);
  return { ...record, warnings: warningsOn(record), fellShort: fellShort(record) };
}

async function recordOf(db: Db, sending: Sending): Promise<SendingRecord> {
  const { uid, reportEventId, restoreEventId, reverted } = sending;
  const { start, after, undo } = await factsOf(db, sending);
  const approval = await db.approval.findUnique({ where: { uid: sending.approvalUid } });
  const changes = await changesOf(db, sending);
  const { job, working } = await jobOf(db, sending);

  const changedFiles = after !== null && changes !== null && changes.files.length > 0;
  const takesBack = reverted ? undo && 'undoRevert' : changedFiles && 'revert';

  return {
    id: sending.number,
    approvalId: approval?.number ?? null,
    overtaken: sending.overtaken,
    sentWith: await companionsOf(db, sending),
    byHand: sending.byHand,
    agent: sending.agent,
    startedAt: sending.createdAt,
    outcome: sending.outcome as SendingOutcome | null,
    job,
    working,
    workdir: start?.workdir ?? null,
    checkpointed: sending.checkpointEventId !== null,
    branch: sending.branch,
    commit: sending.commitId,
    report: reportEventId ? await textOf(db, reportEventId, 'report') : '',
    denials: reportEventId ? fromJson(await textOf(db, reportEventId, 'denials')) : [],
    changes,
    plannedChecks: sending.plannedChecks,
    checks: await checksOf(db, sending, start?.checks ?? []),
    comparisons: await db.sendingComparison.findMany({
      where: { sendingUid: uid },
      orderBy: { depth: 'desc' },
      select: { reviewer: true, answer: true, truncated: true, createdAt: true },
    }),
    reverted,
    restored: restoreEventId ? fromJson(await textOf(db, restoreEventId, 'paths')) : null,
    can: (!working && takesBack) || null,
  };
}

async function jobOf(db: Db, { jobUid }: Sending): Promise<Pick<SendingRecord, 'job' | 'working'>> {
  if (jobUid === null) return { job: null, working: false };

  const [job] = await summarise(db, await db.job.findMany({ where: { uid: jobUid } }));
  return {
    job: job ? { id: job.id, error: job.error, outcome: job.outcome } : null,
    working: (await db.lease.count({ where: { jobUid } })) > 0,
  };
}

async function companionsOf(db: Db, { batch, uid }: Sending): Promise<number[]> {
  const others = await db.sending.findMany({ where: { batch, uid: { not: uid } } });
  const problems = await db.problem.findMany({
    where: { uid: { in: others.map(({ problemUid }) => problemUid) } },
    orderBy: { number: 'asc' },
    select: { number: true },
  });
  return problems.map(({ number }) => number);
}

async function checksOf(db: Db, { uid }: Sending, commands: string[]): Promise<CheckView[]> {
  const checks = await db.sendingCheck.findMany({
    where: { sendingUid: uid },
    orderBy: { position: 'asc' },
  });
  return checks.map(({ position, passed, exitCode, durationMs, output }) => ({
    name: commands[position] ?? `Check ${position + 1}`,
    passed,
    exitCode,
    durationMs,
    output,
  }));
}
