import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import type { Api } from '@/client/api';
import { requireDone, type Job } from '@/client/job-ending';
import { noticesOf } from '@/machines/job/notices';
import { shownCommand } from '@/server/config/shown-command';
import { LedgerError } from '@/server/errors';
import { findRunningServer } from '@/server/http/running-server';
import { printNotice, printWarning } from '../output';
import type { Session } from '../session';
import { clearProgress, ringBell, showProgress } from './progress';

const POLL_MS = 200;
/** A dead server refuses at once. One that is slow to answer is only busy. */
const PATIENTLY = { timeoutMs: 120_000 };
const STOP_SIGNALS = ['SIGTERM', 'SIGHUP'];

/**
 * Stays with a job that this command started, and throws unless it ends well. Ctrl-C cancels it,
 * through `starter`, because a job that was started with a key needs one to be cancelled.
 */
export async function followJob(session: Session, jobId: string, starter: Api): Promise<Job> {
  return requireDone(await attend(session, jobId, starter));
}

/** Stays with a job that this command did not start, however it ends. Ctrl-C leaves it running. */
export async function watchJob({ api }: Session, jobId: string): Promise<void> {
  for (; ; await sleep(POLL_MS)) {
    const job = await api.jobs.get.query({ jobId });
    if (job.endedAt) return clearProgress();
    showProgress(job);
  }
}

/** With no server, rounds that a reply resumed run in this process, and would end with it. */
export async function followLocalJobs(session: Session): Promise<void> {
  const { api, connection } = session;
  let isIdle = false;
  void connection.idle().then(() => (isIdle = true));

  for (await nextTurn(); !isIdle; await sleep(POLL_MS)) {
    const [jobId] = connection.localJobIds();
    if (jobId === undefined || (await api.jobs.get.query({ jobId })).endedAt) continue;

    printNotice(`The automatic rounds go on (job ${jobId}). Ctrl-C cancels them.`);
    const { outcome, error } = await attend(session, jobId, api);
    if (outcome) printNotice(outcome);
    // Only a warning: a script that took this for the command's own failure would repeat it.
    if (error) printWarning(`${error.cause} ${error.fix}`);
  }
}

/** Resolves to the job, however it has ended. */
export async function attend(session: Session, jobId: string, starter: Api): Promise<Job> {
  const stopping = new AbortController();
  const stop = (): void => stopping.abort(stoppedFollowing(session, jobId));

  let cancelling: Promise<unknown> | undefined;
  const cancel = (): void => {
    // Under npm, one Ctrl-C arrives twice.
    cancelling ??= starter.jobs.cancel.mutate({ jobId }).catch((error) => stopping.abort(error));
  };

  process.on('SIGINT', cancel);
  for (const signal of STOP_SIGNALS) process.on(signal, stop);
  try {
    const job = await untilEnded(session, jobId, stopping.signal);
    if (!cancelling) ringBell();
    return job;
  } finally {
    clearProgress();
    process.off('SIGINT', cancel);
    for (const signal of STOP_SIGNALS) process.off(signal, stop);
  }
}

async function untilEnded(session: Session, jobId: string, signal: AbortSignal): Promise<Job> {
  const onServer = !session.connection.localJobIds().includes(jobId);

  for (;;) {
    // Asked first, so that a job that ended just before its server did is seen to have ended.
    const serverHasGone = onServer && !(await findRunningServer(session.project, PATIENTLY));
    const job = await session.api.jobs.get.query({ jobId });
    if (job.endedAt) return warnOfRuns(job);
    if (serverHasGone) throw serverGone(session, jobId);

    showProgress(job);
    await sleep(POLL_MS);
    signal.throwIfAborted();
  }
}

function warnOfRuns(job: Job): Job {
  clearProgress();
  for (const { agent, changedFiles } of job.runs.filter((run) => run.changedFiles.length > 0)) {
    printWarning(`These changed while ${agent} was only to read: ${changedFiles.join(', ')}`);
  }
  for (const notice of noticesOf(job.runs)) printWarning(notice);
  return job;
}

function stoppedFollowing({ project }: Session, jobId: string): LedgerError {
  const fix = `See what became of it: ${shownCommand(project, 'jobs', jobId)}`;
  return new LedgerError('refused', `This command was stopped before job ${jobId} had ended.`, fix);
}

function serverGone({ project }: Session, jobId: string): LedgerError {
  return new LedgerError(
    'unavailable',
    `The server stopped while it was running job ${jobId}.`,
    `Starting it again winds the job up: ${shownCommand(project, 'serve')}`,
  );
}
