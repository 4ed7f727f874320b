import type { Store } from './store';

/** Another process's writes raise no event here, so the log itself is looked at. */
const POLL_MS = 100;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

interface Waiter {
  seen: number;
  resolve: (head: number) => void;
  reject: (error: unknown) => void;
}

/** All who wait on one store share one look at its log. While nobody waits, nothing is read. */
const watches = new WeakMap<Store, { waiters: Set<Waiter>; stop: () => void }>();

/**
 * Yields the log's head at once, and again whenever any process has appended, until `signal`
 * aborts. It does not keep the process alive.
 */
export async function* watchHead(store: Store, signal?: AbortSignal): AsyncGenerator<number> {
  let head = await headAfter(store, -1, signal);
  while (!signal?.aborted) {
    yield head;
    head = await headAfter(store, head, signal);
  }
}

/** Keeps the process alive until the head is no longer `seen`, the time is up or `signal` aborts. */
export async function waitForChange(
  store: Store,
  seen: number,
  { signal, timeoutMs = Infinity }: { signal?: AbortSignal; timeoutMs?: number } = {},
): Promise<void> {
  const timeUp = new AbortController();
  const timer = setTimeout(() => timeUp.abort(), Math.min(timeoutMs, LONGEST_TIMER_MS));
  const either = AbortSignal.any(signal ? [signal, timeUp.signal] : [timeUp.signal]);
  await headAfter(store, seen, either).finally(() => clearTimeout(timer));
}

/** `seen` itself, if `signal` aborts first. */
function headAfter(store: Store, seen: number, signal?: AbortSignal): Promise<number> {
  if (signal?.aborted) return Promise.resolve(seen);

  const { waiters, stop } = watches.get(store) ?? startWatching(store);
  let waiter: Waiter;
  const giveUp = (): void => waiter.resolve(seen);
  signal?.addEventListener('abort', giveUp);

  return new Promise<number>((resolve, reject) => {
    waiters.add((waiter = { seen, resolve, reject }));
    look(store, waiters);
  }).finally(() => {
    signal?.removeEventListener('abort', giveUp);
    waiters.delete(waiter);
    if (waiters.size === 0) stop();
  });
}

function startWatching(store: Store): { waiters: Set<Waiter>; stop: () => void } {
  const waiters = new Set<Waiter>();
  const timer = setInterval(() => look(store, waiters), POLL_MS).unref();
  const stopListening = store.onAppend(() => look(store, waiters));
  const stop = (): void => {
    clearInterval(timer);
    stopListening();
    watches.delete(store);
  };

  watches.set(store, { waiters, stop });
  return { waiters, stop };
}

/** Only for those who wait already: one who comes during the read may have seen a later head. */
function look(store: Store, [...waiters]: Set<Waiter>): void {
  store.head().then(
    (head) => waiters.forEach(({ seen, resolve }) => head !== seen && resolve(head)),
    (error: unknown) => waiters.forEach(({ reject }) => reject(error)),
  );
}
