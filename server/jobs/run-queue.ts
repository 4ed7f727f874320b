import { setTimeout as sleep } from 'node:timers/promises';
import PQueue from 'p-queue';
import type { Project } from '@/server/config/project';
import { readSettings, type Settings } from '@/server/config/settings';
import type { Origin } from '@/server/store/event';
import type { Rows } from '@/server/store/rows';
import type { RowsTransaction, Store } from '@/server/store/store';
import { abandonedLeases } from './leases';

export interface QueuedRun<Result> {
  origin: Origin;
  /** Takes it out of the queue. Once the run has begun, it has no effect here. */
  signal: AbortSignal;
  /** The usage limit for which it has to wait, if there is one. */
  heldBy: (db: Rows) => Promise<string | null>;
  onHeld: (reason: string) => void;
  /** Occupies the slot, in the transaction that found it free. False withdraws the run. */
  begin: (tx: RowsTransaction, settings: Settings) => Promise<boolean>;
  run: () => Promise<Result>;
}

const POLL_MS = 200;
const HELD = Symbol('held');

/**
 * p-queue orders this process's runs. The slots themselves belong to the ledger, so the run at the
 * front also waits until the database has one free. A run that a usage limit holds steps out of
 * the line, so that other agents' runs pass it.
 */
export class RunQueue {
  readonly #queue = new PQueue();

  constructor(
    private readonly project: Project,
    private readonly store: Store,
  ) {}

  /** Null if the run was withdrawn before it began. */
  async add<Result>(queued: QueuedRun<Result>): Promise<Result | null> {
    for (;;) {
      const result = await this.#standInLine(queued);
      if (result !== HELD) return result;
      await this.#waitOutLimit(queued);
    }
  }

  async #waitOutLimit({ signal, heldBy, onHeld }: QueuedRun<unknown>): Promise<void> {
    for (let told = ''; !signal.aborted; await sleep(POLL_MS)) {
      const reason = await this.store.readRows(heldBy);
      if (reason === null) return;
      if (reason !== told) onHeld(reason);
      told = reason;
    }
  }

  async #standInLine<Result>(queued: QueuedRun<Result>): Promise<Result | null | typeof HELD> {
    if (queued.signal.aborted) return null;
    this.#readSettings();

    // Given the job's own signal, p-queue would free the slot while the agent is still stopping.
    const whileInLine = new AbortController();
    const leaveLine = (): void => whileInLine.abort();
    queued.signal.addEventListener('abort', leaveLine);

    const task = async (): Promise<Result | null | typeof HELD> => {
      queued.signal.removeEventListener('abort', leaveLine);
      const slot = await this.#takeSlot(queued);
      if (slot === HELD) return HELD;
      return slot ? queued.run() : null;
    };

    // The limit is a setting, which may be raised while this run is in line.
    const watchingLimit = setInterval(() => this.#followLimit(), POLL_MS);
    try {
      return await this.#queue.add(task, { signal: whileInLine.signal });
    } catch (error) {
      if (whileInLine.signal.aborted) return null;
      throw error;
    } finally {
      clearInterval(watchingLimit);
    }
  }

  async #takeSlot({
    origin,
    signal,
    heldBy,
    begin,
  }: QueuedRun<unknown>): Promise<boolean | typeof HELD> {
    while (!signal.aborted) {
      if ((await this.store.readRows(heldBy)) !== null) return HELD;

      const settings = this.#readSettings();
      const abandoned = (await abandonedLeases(this.store)).map((lease) => lease.jobUid);
      const isFree = (db: Rows): Promise<boolean> =>
        hasFreeSlot(db, settings.max_concurrent_runs, abandoned);

      // Looking first keeps a long wait from taking the write lock over and over.
      if (await this.store.readRows(isFree)) {
        const begun = await this.store.writeRows(origin, async (tx) =>
          (await isFree(tx.rows)) && (await heldBy(tx.rows)) === null ? begin(tx, settings) : null,
        );
        if (begun !== null) return begun;
      }
      await sleep(POLL_MS);
    }
    return false;
  }

  #followLimit(): void {
    if (this.#queue.size === 0) return;
    try {
      this.#readSettings();
    } catch {
      // The settings are being edited. If they stay broken, the next run to start reports it.
    }
  }

  /** The queue takes its limit from them as they are read. */
  #readSettings(): Settings {
    const settings = readSettings(this.project);
    const limit = settings.max_concurrent_runs;
    if (this.#queue.concurrency !== limit) this.#queue.concurrency = limit;
    return settings;
  }
}

/** A dead process's runs hold no slot: with no server to recover them, they never would free it. */
async function hasFreeSlot(db: Rows, limit: number, abandonedJobs: string[]): Promise<boolean> {
  const where = { takesSlot: true, jobUid: { notIn: abandonedJobs } };
  return (await db.liveProcess.count({ where })) < limit;
}
