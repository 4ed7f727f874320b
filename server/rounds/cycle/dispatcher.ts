import { setTimeout as delay } from 'node:timers/promises';
import { Mutex } from 'async-mutex';
import { THE_TIMER } from '@/server/debate/passed-questions';
import { LedgerError, messageOf } from '@/server/errors';
import type { JobCaller } from '@/server/jobs/caller';
import { isConfined } from '@/server/jobs/confinement';
import { jobInterrupted, jobQueued, jobStopped, jobSucceeded } from '@/server/jobs/events';
import { waitForChange } from '@/server/store/changes';
import { subjectOf, type LoggedEvent } from '@/server/store/event';
import { askerOf, WAKING_EVENTS } from './asker';

export const JOB_ENDINGS: string[] = [jobSucceeded.type, jobStopped.type, jobInterrupted.type];
const PAUSE_AFTER_ERROR_MS = 1000;

/**
 * Queues the rounds that the cycle chart says are due. By itself it minds only the problems that
 * this process has worked on, because a command must stay with whatever it starts.
 */
export class Dispatcher {
  readonly #turn = new Mutex();
  readonly #concerned = new Set<string>();
  /** By problem: the job that the latest news there has led to. */
  readonly #resumed = new Map<string, { problemId: number; jobId: string }>();
  /** The ends of waits that were refused, so that an unrelated commit does not start them later. */
  readonly #refused = new Set<string | null>();
  /** Set while it minds the whole ledger. */
  #report: ((error: unknown) => void) | null = null;

  constructor(private readonly ledger: Omit<JobCaller, 'origin'>) {
    ledger.store.onAppend((events) => this.#hear(events));
  }

  /** For the server: at start-up, and after every commit of any process. Returns the way to stop. */
  mindAll(onError: (error: unknown) => void): () => Promise<void> {
    const stop = new AbortController();
    const reported = new Set<string>();
    this.#report = (error) => {
      if (!isLostRace(error) && !reported.has(messageOf(error))) onError(error);
      reported.add(messageOf(error));
    };

    const { store } = this.ledger;
    const dispatchThenWait = async (): Promise<void> => {
      const seen = await store.head();
      await this.#dispatch();
      await waitForChange(store, seen, { signal: stop.signal });
    };
    const reportThenPause = async (error: unknown): Promise<void> => {
      this.#report?.(error);
      await delay(PAUSE_AFTER_ERROR_MS);
    };
    const watch = async (): Promise<void> => {
      while (!stop.signal.aborted) await dispatchThenWait().catch(reportThenPause);
    };

    const watching = watch();
    return () => {
      stop.abort();
      return watching;
    };
  }

  /** The job in which rounds went on because of what was just written, if they did. */
  async resumedOn(problemId: number): Promise<{ resumedJobId: string | null }> {
    await this.#turn.waitForUnlock();
    const resumed = [...this.#resumed.values()].find((each) => each.problemId === problemId);
    return { resumedJobId: resumed?.jobId ?? null };
  }

  /** Resolves once whatever is due, and this process may start, has been queued. */
  catchUp(): Promise<void> {
    return this.#dispatch();
  }

  #hear(events: LoggedEvent[]): void {
    const waking = events.filter(({ type }) => WAKING_EVENTS.includes(type)).map(subjectOf);
    const working = events
      .filter(({ type }) => type === jobQueued.type)
      .flatMap(({ data }) => jobQueued.data.parse(data).problems);

    for (const uid of waking) this.#resumed.delete(uid);
    for (const uid of [...waking, ...working]) this.#concerned.add(uid);
    if (waking.length > 0 || events.some(({ type }) => JOB_ENDINGS.includes(type))) {
      void this.#dispatch();
    }
  }

  /** It never fails: rounds that cannot go on stay due, and continuing by hand says why. */
  #dispatch(): Promise<void> {
    const { project, store, jobs } = this.ledger;

    const pass = async (): Promise<void> => {
      const where = { roundsDueSince: { not: null }, deletedWith: null };
      const due = await store.readRows((rows) => rows.problem.findMany({ where }));

      for (const problem of due.filter(({ uid }) => this.#report ?? this.#concerned.has(uid))) {
        if (this.#refused.has(problem.roundsDueSince) || isConfined(project)) continue;
        const origin = await store.readRows((rows) => askerOf(rows, problem));
        // Questions lapse in any command, and only a server goes on from there.
        if (!origin || (origin === THE_TIMER && !this.#report)) continue;

        const { resumeCycle } = await import('./start');
        const problemId = problem.number;
        await resumeCycle({ ...this.ledger, origin }, { problemId, unasked: true }).then(
          ({ jobId }) => this.#resumed.set(problem.uid, { problemId, jobId }),
          (error: unknown) => {
            if (!isLostRace(error)) this.#refused.add(problem.roundsDueSince);
            this.#report?.(error);
          },
        );
      }
    };
    return jobs
      .alongside(() => this.#turn.runExclusive(pass))
      .catch((error: unknown) => this.#report?.(error));
  }
}

function isLostRace(error: unknown): boolean {
  return error instanceof LedgerError && ['stale', 'busy'].includes(error.code);
}
