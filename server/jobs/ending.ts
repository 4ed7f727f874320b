import type { JobOutcome } from '@/machines/job/events';
import type { Project } from '@/server/config/project';
import { LedgerError, messageOf } from '@/server/errors';
import { streamOf } from '@/server/store/event';
import type { Transaction } from '@/server/store/store';
import { jobInterrupted, jobStopped, jobSucceeded } from './events';
import type { Host } from './host';
import { insist, isStorageFault } from './insist';
import { jobOrigin } from './origins';
import { endRun, INTERRUPTED_RUN } from './run-log';
import { partialUsage } from './run-views';
import type { JobHandler, JobRef } from './types';
import { removeWaitingAnswers, waitingAnswerOf } from './waiting-answers';
import { withoutHome } from './without-home';

export type Ending =
  | { as: 'succeeded'; outcome: string }
  | { as: 'stopped'; error: LedgerError }
  | { as: 'interrupted'; cause: string };

/** Ends a job whose processes have all gone, and frees its problems and its folder. */
export async function endJob(host: Host, job: JobRef, ending: Ending): Promise<void> {
  const { project, store, handlerOf, shutdown } = host;
  const write = (how: Ending, handler?: JobHandler): Promise<void> =>
    insist(
      () => store.write(jobOrigin(job.uid), (tx) => end(tx, project, job, how, handler)),
      shutdown,
    );

  try {
    await write(ending, await handlerOf(job.kind));
  } catch (error) {
    if (isStorageFault(error)) throw error;
    // A handler that fails must not leave the job running for ever.
    await write({ as: 'stopped', error: toLedgerError(error) });
  }
  removeWaitingAnswers(project, job.uid);
}

export function toLedgerError(error: unknown): LedgerError {
  if (error instanceof LedgerError) return error;

  return new LedgerError(
    'agent_failed',
    `The job met an unexpected error: ${messageOf(error)}`,
    'Try again. If it happens again, report it with this message.',
  );
}

async function end(
  tx: Transaction,
  project: Project,
  job: JobRef,
  ending: Ending,
  handler?: JobHandler,
): Promise<void> {
  const where = { jobUid: job.uid };

  // From inside a sandbox a living owner looks dead, so another process may have ended it already.
  const { count } = await tx.db.lease.deleteMany({ where });
  if (count === 0) return;

  await interruptOpenRuns(tx, project, job.uid);
  await tx.db.liveProcess.deleteMany({ where });
  await tx.db.progress.updateMany({ where, data: { waitingRuns: 0 } });
  await appendEnding(tx, streamOf('job', job.uid), ending);

  const { state } = await tx.db.job.findUniqueOrThrow({ where: { uid: job.uid } });
  await handler?.onEnded?.(tx, job, state as JobOutcome);
}

async function interruptOpenRuns(tx: Transaction, project: Project, jobUid: string): Promise<void> {
  for (const run of await tx.db.liveProcess.findMany({ where: { jobUid, takesSlot: true } })) {
    await endRun(tx, run, {
      failure: INTERRUPTED_RUN,
      answer: waitingAnswerOf(project, run) || run.output,
      usage: partialUsage(run.usage),
      denials: [],
      notices: [],
      changedFiles: [],
      exitCode: null,
      durationMs: null,
    });
  }
}

function appendEnding(tx: Transaction, stream: string, ending: Ending): Promise<unknown> {
  switch (ending.as) {
    case 'succeeded': {
      const texts = { outcome: ending.outcome };
      return tx.append(jobSucceeded, { stream, data: {}, texts });
    }
    case 'stopped': {
      const { code, message, fix } = ending.error;
      const texts = { cause: withoutHome(message), fix: withoutHome(fix) };
      return tx.append(jobStopped, { stream, data: { code }, texts });
    }
    case 'interrupted': {
      const fix = 'Nothing restarts by itself. Look at what it had done, then start it again.';
      return tx.append(jobInterrupted, {
        stream,
        data: {},
        texts: { cause: withoutHome(ending.cause), fix },
      });
    }
  }
}
