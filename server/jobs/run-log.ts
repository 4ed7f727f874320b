import { jobTags, type JobStatus } from '@/machines/job/chart';
import type { RunResult, Usage } from '@/server/agents/types';
import { streamOf } from '@/server/store/event';
import type { RowsTransaction, Transaction } from '@/server/store/store';
import { jobStarted, runEnded, runNoted, runStarted, type RunFailureKind } from './events';
import { accountOf, beginHold, endHolds } from './holds';
import { jobOrigin } from './origins';
import { requireKeylessAllowance } from './queue-state';
import type { RunOrder } from './types';
import { withoutHome } from './without-home';

export interface RunRef {
  uid: string;
  jobUid: string;
}

export interface RunEnding extends Pick<RunResult, 'usage' | 'denials' | 'notices' | 'exitCode'> {
  failure: { kind: RunFailureKind; message: string; fix: string; endsAt?: number } | null;
  account?: string;
  /** What it wrote that is recorded nowhere else. */
  answer: string;
  changedFiles: string[];
  durationMs: number | null;
}

export const INTERRUPTED_RUN = {
  kind: 'interrupted',
  message: 'The run was interrupted, because the process that started it stopped.',
  fix: 'Start it again when you are ready.',
} as const;

const MAX_MODELS = 20;
const MAX_MODEL_NAME_BYTES = 100;

/** Takes a slot. False if the job has meanwhile been cancelled. */
export async function beginRun(
  tx: RowsTransaction,
  { uid, jobUid }: RunRef,
  { agent, stage, round }: RunOrder,
  keylessCap: number,
  callsAgent = true,
): Promise<boolean> {
  const stream = streamOf('job', jobUid);
  const { state, keyless } = await tx.rows.job.findUniqueOrThrow({ where: { uid: jobUid } });
  if (!jobTags.has(state as JobStatus, 'wanted')) return false;
  if (keyless) await requireKeylessAllowance(tx.rows, keylessCap);

  if (state === 'queued') await tx.append(jobStarted, { stream, data: {} });
  await tx.append(runStarted, {
    stream,
    data: { uid, stage, round, agent: agent.name, tool: agent.tool, model: agent.model },
    local: { argv: agent.argv, workdir: agent.workdir },
  });
  // It has not been held, so any limit of its agent is over or is being put to the test.
  if (callsAgent) await endHolds(tx.rows, accountOf(agent));
  await tx.rows.liveProcess.create({ data: { uid, jobUid, takesSlot: true } });
  return true;
}

/** Frees the slot. A usage limit holds its `account` in the same breath, so no other run slips in. */
export async function endRun(
  tx: Transaction,
  { uid, jobUid }: RunRef,
  ending: RunEnding,
): Promise<void> {
  const { failure, exitCode, durationMs, usage, notices, account } = ending;
  const live = await tx.db.liveProcess.findUnique({ where: { uid }, select: { pid: true } });
  const cause = withoutHome(failure?.message ?? '');

  const inJob = { stream: streamOf('job', jobUid), origin: jobOrigin(jobUid) };
  if (notices.length > 0) {
    const texts = { notices: JSON.stringify(notices.map(withoutHome)) };
    await tx.append(runNoted, { ...inJob, data: { uid }, texts });
  }
  await tx.append(runEnded, {
    ...inJob,
    data: {
      uid,
      failure: failure?.kind ?? null,
      exitCode,
      durationMs,
      usage: usage && recordable(usage),
    },
    texts: {
      cause,
      fix: withoutHome(failure?.fix ?? ''),
      answer: ending.answer,
      denials: JSON.stringify(ending.denials.map(withoutHome)),
      changedFiles: JSON.stringify(ending.changedFiles),
    },
    local: { pid: live?.pid, sessionId: usage?.sessionId },
  });

  await tx.db.liveProcess.deleteMany({ where: { uid } });
  if (failure?.kind === 'rateLimited' && account !== undefined)
    await beginHold(tx.db, { runUid: uid, account, reason: cause, endsAt: failure.endsAt });
}

/** The names come from the agent's output, and an event's data can never be redacted. */
function recordable(reported: Usage): Usage {
  const usage = { ...reported };
  delete usage.sessionId;
  const models = usage.models.slice(0, MAX_MODELS);
  return {
    ...usage,
    models: models.map((name) => Buffer.from(name).toString('utf8', 0, MAX_MODEL_NAME_BYTES)),
  };
}
