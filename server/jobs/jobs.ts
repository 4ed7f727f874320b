import { randomBytes } from 'node:crypto';
import { once, setMaxListeners } from 'node:events';
import { SUPERVISED_VARIABLE } from '@/server/agents/processes';
import type { Project } from '@/server/config/project';
import { readSettings } from '@/server/config/settings';
import { LedgerError } from '@/server/errors';
import { waitForChange } from '@/server/store/changes';
import type { Db } from '@/server/store/db';
import { streamOf, type Origin } from '@/server/store/event';
import type { Job } from '@/server/store/generated/client';
import type { Store, Transaction } from '@/server/store/store';
import { acceptJob } from './accept';
import { isConfined, requireUnconfined } from './confinement';
import { jobCancelRequested } from './events';
import type { Host } from './host';
import { LOCK_PATIENCE_MS } from './insist';
import { noSuchJob, viewJob, type JobView } from './job-views';
import { abandonedLeases, jobsInSight, thisProcess } from './leases';
import { Pending } from './pending';
import { RunQueue } from './run-queue';
import type { HandlerOf, JobRequest } from './types';

/** A ledger's jobs, as one process sees them: it runs its own, and can watch or cancel any. */
export class Jobs {
  readonly #host: Host;
  readonly #shutdown = new AbortController();
  readonly #pending = new Pending();
  readonly #own = new Map<string, { stop: AbortController; ended: Promise<void> }>();

  constructor(project: Project, store: Store, handlerOf: HandlerOf) {
    const shutdown = this.#shutdown.signal;
    setMaxListeners(0, shutdown);
    this.#host = { project, store, handlerOf, shutdown, queue: new RunQueue(project, store) };
  }

  /** Resolves once the job is queued. Its work goes on in this process. */
  start<Input>(origin: Origin, request: JobRequest<Input>): Promise<{ jobId: string }> {
    return this.#whileOpen(async () => {
      const { project, store, handlerOf } = this.#host;
      requireUnconfined(project);
      const handler = await handlerOf(request.kind);
      // Loaded late, as recovery is: every command opens the jobs, and few run one.
      const { execute } = await import('./execution');
      const owner = await thisProcess();
      const uid = randomBytes(6).toString('hex');
      const job = { uid, kind: request.kind, problems: [...new Set(request.problems)] };
      const dailyCap =
        origin.authority === 'person' ? null : readSettings(project).keyless_runs_per_day;

      const accept = (): Promise<void> =>
        store.writeRows({ ...origin, correlation: uid }, (tx) =>
          acceptJob(tx, { owner, dailyCap }, job, request, handler),
        );
      await accept().catch(async (error: unknown) => {
        // With no server, a dead process's job would be in the way for ever. An agent's command
        // may be in a sandbox, where the living look dead.
        const isBusy = error instanceof LedgerError && error.code === 'busy';
        if (!isBusy || origin.authority !== 'person') throw error;

        await this.#recover();
        await accept();
      });

      const stop = new AbortController();
      const ended = execute(this.#host, { ...job, askedBy: origin }, request.input, stop).finally(
        () => this.#own.delete(uid),
      );
      // Another program's long write must delay the job, and never fail it.
      store.waitOutLocksUntil(this.#untilShutdown(ended));
      this.#own.set(uid, { stop, ended: this.#pending.add(ended) });
      return { jobId: uid };
    });
  }

  /** Asks the job's owner to stop, and does not wait for it. If the owner is dead, recovers it. */
  cancel(origin: Origin, jobId: string, { unlessBegun = false } = {}): Promise<JobView> {
    return this.#whileOpen(async () => {
      const { store } = this.#host;
      const asking = store.write(origin, async (tx) => {
        const { startedAt } = await findFollowable(tx.db, jobId);
        if (unlessBegun && startedAt !== null) return false;
        await requestCancel(tx, jobId);
        return true;
      });

      const isAsked = await this.#stoppingMeanwhile(origin, unlessBegun ? [] : [jobId], asking);
      if (isAsked) await this.#followUpCancel([jobId]);
      return store.read((db) => viewJob(db, jobId));
    });
  }

  cancelAll(origin: Origin): Promise<{ jobIds: string[] }> {
    return this.#whileOpen(async () => {
      const asking = this.#host.store.write(origin, async (tx) => {
        const active = (await tx.db.lease.findMany()).map((lease) => lease.jobUid);
        for (const jobId of active) await requestCancel(tx, jobId);
        return active;
      });

      const jobIds = await this.#stoppingMeanwhile(origin, this.ownIds(), asking);
      await this.#followUpCancel(jobIds);
      return { jobIds };
    });
  }

  /** Resolves when the job has ended, whichever process runs it. `signal` gives up waiting. */
  settled(jobId: string, signal?: AbortSignal): Promise<JobView> {
    return this.#whileOpen(async () => {
      const { store, shutdown } = this.#host;
      await this.#own.get(jobId)?.ended;
      const givenUp = AbortSignal.any(signal ? [signal, shutdown] : [shutdown]);

      for (;;) {
        const head = await store.head();
        if ((await store.read((db) => findFollowable(db, jobId))).endedAt) break;
        if (shutdown.aborted) throw shuttingDown();

        await waitForChange(store, head, { signal: givenUp });
        signal?.throwIfAborted();
      }
      return store.read((db) => viewJob(db, jobId));
    });
  }

  /** The jobs that this process is running. */
  ownIds(): string[] {
    return [...this.#own.keys()];
  }

  /** Has `idle` and `close` wait for work that may lead to a job. */
  alongside<T>(action: () => Promise<T>): Promise<T> {
    return this.#whileOpen(action);
  }

  /** Resolves when this process's jobs have ended, and so has whatever they led to. */
  idle(): Promise<void> {
    return this.#pending.drain();
  }

  /** Winds up every job whose owner is dead. */
  recover(): Promise<void> {
    return this.#whileOpen(() => this.#recover());
  }

  /**
   * For a command with no server: winds up the jobs whose owner it knows to be dead. With none under
   * way, that takes one query. An agent's command leaves them, because it would end its own agent.
   */
  async recoverInSight(): Promise<void> {
    const { project, store } = this.#host;
    const jobUids = await store.readRows(jobsInSight);
    if (jobUids.length === 0 || process.env[SUPERVISED_VARIABLE] || isConfined(project)) return;
    await this.#whileOpen(() => this.#recover(jobUids));
  }

  /** Stops this process's agents and waits until its jobs have tidied up and ended. */
  async close(): Promise<void> {
    this.#shutdown.abort();
    await this.#pending.drain();
  }

  /**
   * An import may hold the lock for long, and an agent must not go on spending until then. The
   * person may cancel any job, and their request is queued before whatever the job writes as it stops.
   */
  #stoppingMeanwhile<T>({ authority }: Origin, jobIds: string[], asking: Promise<T>): Promise<T> {
    if (authority !== 'person') return asking;

    const stop = (): void => jobIds.forEach((jobId) => this.#own.get(jobId)?.stop.abort());
    const timer = setTimeout(stop, LOCK_PATIENCE_MS);
    return asking.finally(() => clearTimeout(timer));
  }

  /** Other living owners find the request in the database. */
  async #followUpCancel(jobIds: string[]): Promise<void> {
    for (const jobId of jobIds) this.#own.get(jobId)?.stop.abort();
    if (!isConfined(this.#host.project)) await this.#recover(jobIds);
  }

  async #recover(only?: string[]): Promise<void> {
    const abandoned = await abandonedLeases(this.#host.store);
    const chosen = abandoned.filter(({ jobUid }) => only?.includes(jobUid) ?? true);
    if (chosen.length === 0) return;

    const { recoverJob } = await import('./recovery');
    await Promise.all(chosen.map((lease) => this.#pending.add(recoverJob(this.#host, lease))));
  }

  #untilShutdown(ended: Promise<void>): Promise<unknown> {
    const over = new AbortController();
    const shutdown = once(this.#shutdown.signal, 'abort', { signal: over.signal });
    return Promise.race([ended, shutdown]).finally(() => over.abort());
  }

  #whileOpen<T>(action: () => Promise<T>): Promise<T> {
    if (this.#shutdown.signal.aborted) return Promise.reject(shuttingDown());
    return this.#pending.add(action());
  }
}

async function requestCancel(tx: Transaction, jobId: string): Promise<void> {
  const origin = { correlation: jobId };
  await tx.append(jobCancelRequested, { stream: streamOf('job', jobId), data: {}, origin });
}

/** Throws for a job whose end will never be seen here. */
async function findFollowable(db: Db, jobId: string): Promise<Job> {
  const job = await db.job.findUnique({ where: { uid: jobId } });
  if (!job) throw noSuchJob(jobId);
  if (job.endedAt || (await db.lease.findUnique({ where: { jobUid: jobId } }))) return job;

  throw new LedgerError(
    'refused',
    `Job ${jobId} was started in another copy of this ledger.`,
    'Follow or cancel it there.',
  );
}

function shuttingDown(): LedgerError {
  return new LedgerError(
    'busy',
    'Decision Ledger is shutting down.',
    'Start it again, then try again.',
  );
}
