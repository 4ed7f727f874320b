import { setTimeout as sleep } from 'node:timers/promises';
import type { Store } from './store';

/** Another process's writes raise no event here, so the log itself is watched. */
const POLL_MS = 250;

/** Yields the log's head at once, and again whenever any process has appended. */
export async function* watchHead(store: Store, signal?: AbortSignal): AsyncGenerator<number> {
  let seen = -1;
  while (!signal?.aborted) {
    const head = await store.head();
    if (head !== seen) yield head;
    seen = head;
    await sleep(POLL_MS, undefined, { ref: false });
  }
}
