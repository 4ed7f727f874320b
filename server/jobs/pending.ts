/** Work that is under way, and that something else has to outlast. */
export class Pending {
  readonly #promises = new Set<Promise<unknown>>();

  /** Returns the same promise. If its caller has lost interest, a rejection is not unhandled. */
  add<T>(promise: Promise<T>): Promise<T> {
    const forget = (): void => void this.#promises.delete(promise);
    this.#promises.add(promise);
    promise.then(forget, forget);
    return promise;
  }

  /** Also waits for whatever is added in the meantime. */
  async drain(): Promise<void> {
    while (this.#promises.size > 0) await Promise.allSettled(this.#promises);
  }
}
