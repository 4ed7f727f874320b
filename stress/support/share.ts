import { availableParallelism } from 'node:os';
import PQueue from 'p-queue';

/** Far above what a turn needs, so that only a hang reaches it. */
const TURN_LIMIT_MS = 10 * 60_000;

/** Shares the machine between trials. The next turn goes to the one that has had the least time. */
export class Share {
  /** Those that landed inside an operation, in all trials. */
  kills = 0;

  // One more than the cores, since a turn also waits: for the disk, or for a process to end.
  readonly #queue = new PQueue({
    concurrency: Math.min(availableParallelism(), 4) + 1,
    timeout: TURN_LIMIT_MS,
  });
  readonly #spentMs = new WeakMap<object, number>();

  turn<T>(taker: object, work: () => Promise<T>): Promise<T> {
    const spentMs = this.#spentMs.get(taker) ?? 0;

    const timed = async (): Promise<T> => {
      const begunAt = performance.now();
      const result = await work();
      this.#spentMs.set(taker, spentMs + performance.now() - begunAt);
      return result;
    };
    return this.#queue.add(timed, { priority: -spentMs });
  }
}
