import { setTimeout as sleep } from 'node:timers/promises';
import type { Api, Outputs } from './api';

export type Report = Outputs['challenges']['report'];

type Started = Pick<Outputs['challenges']['start'], 'problemId' | 'jobIds' | 'notStarted'>;

interface Following {
  /** Gives up waiting. The reviewers go on, and the report lists them as running. */
  signal?: AbortSignal;
  onProgress?: (report: Report) => void;
}

const LOOK_EVERY_MS = 1000;

/** Stays until no reviewer of the plan is running, whoever started it. */
export async function followChallenge(
  api: Api,
  { problemId, jobIds, notStarted }: Started,
  { signal, onProgress }: Following = {},
): Promise<Report> {
  for (;;) {
    const report = await api.challenges.report.query({ problemId });
    if (report.running.length === 0 || signal?.aborted) {
      const notReviewed = report.notReviewed.map(
        (each) => notStarted.find(({ reviewer }) => reviewer === each.reviewer) ?? each,
      );
      return { ...report, notReviewed };
    }
    onProgress?.(report);

    // A usage limit can hold a reviewer for hours.
    const held = report.running.filter(({ jobId, isHeld }) => isHeld && jobIds.includes(jobId));
    await cancelAll(
      api,
      held.map(({ jobId }) => jobId),
    );

    await untilEnded(api, report.running, signal);
  }
}

/** Waits until they have ended. One that has ended already is no fault. */
export async function cancelAll(api: Api, jobIds: string[]): Promise<void> {
  await Promise.allSettled(jobIds.map((jobId) => api.jobs.cancel.mutate({ jobId })));
  await Promise.allSettled(jobIds.map((jobId) => api.jobs.wait.query({ jobId })));
}

/** Or until it is time to look again. */
async function untilEnded(
  api: Api,
  running: Report['running'],
  outer?: AbortSignal,
): Promise<void> {
  const done = new AbortController();
  const signal = outer ? AbortSignal.any([outer, done.signal]) : done.signal;
  const timeToLook = sleep(LOOK_EVERY_MS, undefined, { signal }).catch(() => undefined);

  const ended = Promise.all(running.map(({ jobId }) => api.jobs.wait.query({ jobId }, { signal })));
  // If waiting fails, as when the server stops, the next report says what became of them.
  await Promise.race([ended.catch(() => timeToLook), timeToLook]);
  done.abort();
}
