import { summarise } from '@/server/jobs/job-views';
import { requireProblem } from '@/server/problems/find';
import { fromJson, type Db } from '@/server/store/db';
import type { Sending } from '@/server/store/generated/client';
import { textOf } from '@/server/store/log';
import { changesOf } from './changes';
import { factsOf } from './local-facts';
import type { CheckView, SendingOutcome, SendingRecord } from './record';
import { fellShort, warningsOn, type SendingWarning } from './warnings';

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
    select: { position: true, passed: true, exitCode: true, durationMs: true, output: true },
  });
  return checks.map(({ position, ...result }) => ({
    name: commands[position] ?? `Check ${position + 1}`,
    ...result,
  }));
}
