import { hasKeptFiles } from '@/server/copies/kept-files';
import { summarise } from '@/server/jobs/job-views';
import { fromJson, type Db } from '@/server/store/db';
import type { Sending } from '@/server/store/generated/client';
import { textOf } from '@/server/store/log';
import { changesOf } from './changes';
import { factsOf, type LocalFacts } from './local-facts';
import type {
  CheckView,
  LineComment,
  MergedPaths,
  Obstacle,
  SendingOutcome,
  SendingRecord,
} from './record';

export async function recordOf(db: Db, sending: Sending): Promise<SendingRecord> {
  const { uid, reportEventId, byHand, agent, agentSucceeded, inCopy, overtaken } = sending;
  const { discarded, reverted, partlyReverted, plannedChecks, branch } = sending;
  const json = async <Value>(eventId: string | null, name: string): Promise<Value | null> =>
    eventId === null ? null : fromJson<Value>(await textOf(db, eventId, name));

  const facts = await factsOf(db, sending);
  const approval = await db.approval.findUnique({ where: { uid: sending.approvalUid } });
  const record = {
    id: sending.number,
    approvalId: approval?.number ?? null,
    overtaken,
    sentWith: await companionsOf(db, sending),
    byHand,
    agent,
    agentSucceeded,
    startedAt: sending.createdAt,
    outcome: sending.outcome as SendingOutcome | null,
    ...(await jobOf(db, sending)),
    workdir: facts.start?.workdir ?? null,
    inCopy,
    checkpointed: sending.checkpointEventId !== null,
    branch,
    commit: sending.commitId,
    report: reportEventId ? await textOf(db, reportEventId, 'report') : '',
    denials: (await json<string[]>(reportEventId, 'denials')) ?? [],
    changes: await changesOf(db, sending),
    plannedChecks,
    checks: await checksOf(db, sending, facts.start?.checks ?? []),
    comments: await commentsOn(db, sending),
    comparisons: await db.sendingComparison.findMany({
      where: { sendingUid: uid },
      orderBy: { depth: 'desc' },
      select: { reviewer: true, answer: true, truncated: true, createdAt: true },
    }),
    applied: await json<MergedPaths>(sending.appliedEventId, 'paths'),
    obstacles: (await json<Obstacle[]>(sending.obstaclesEventId, 'obstacles')) ?? [],
    discarded,
    carriedOver: sending.carriedOver,
    hasKeptFiles: facts.copy !== null && hasKeptFiles(facts.copy, sending.batch),
    reverted,
    partlyReverted,
    restoredAt: await timeOf(db, sending.restoreEventId),
    restored: await json<MergedPaths>(sending.restoreEventId, 'paths'),
  };
  return { ...record, can: possibleWith(record, facts) };
}

function possibleWith(
  { working, outcome, changes, inCopy, applied, discarded, reverted }: Omit<SendingRecord, 'can'>,
  { result, delivery, undo }: LocalFacts,
): SendingRecord['can'] {
  if (working || outcome === null || !changes?.files.length) return null;
  if (reverted) return undo && 'undoRevert';
  if (!inCopy) return delivery && 'revert';
  if (applied) return delivery && applied.reverted.length > 0 ? 'revert' : null;
  return result && !discarded ? 'apply' : null;
}

async function timeOf(db: Db, id: string | null): Promise<string | null> {
  if (id === null) return null;
  return (await db.event.findUnique({ where: { id }, select: { at: true } }))?.at ?? null;
}

async function commentsOn(db: Db, { uid }: Sending): Promise<LineComment[]> {
  const rows = await db.sendingRemark.findMany({
    where: { sendingUid: uid, kind: 'comment' },
    orderBy: [{ depth: 'asc' }, { eventId: 'asc' }],
  });
  return rows.map(({ eventId: id, path, line, removed, body }) => ({
    id,
    path,
    line,
    removed,
    body,
  }));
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
