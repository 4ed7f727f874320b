import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from './errors';

const TICK_MS = 1000;

/** Does something every second, and reports each fault once. Returns the way to stop. */
export function everySecond(
  tick: () => Promise<void>,
  onError: (error: unknown) => void,
): () => Promise<void> {
  const stop = new AbortController();
  const reported = new Set<string>();

  function report(error: unknown): void {
    if (!reported.has(messageOf(error))) onError(error);
    reported.add(messageOf(error));
  }

  async function loop(): Promise<void> {
    while (!stop.signal.aborted) {
      await tick().catch(report);
      await sleep(TICK_MS, undefined, { signal: stop.signal }).catch(() => undefined);
    }
  }

  const looping = loop();
  return () => {
    stop.abort();
    return looping;
  };
}
