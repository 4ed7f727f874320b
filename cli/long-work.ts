import { randomUUID } from 'node:crypto';
import type { Api } from '@/client/api';
import { LedgerError } from '@/server/errors';
import { handleOf, paced, sayingIfStopped } from '@/server/long-work/under-way';
import { describeProgress } from '@/server/long-work/wording';
import type { Pace, Progress } from '@/server/store/pace';
import { printNotice } from './output';
import { keepHeapSmallIfLong } from './small-heap';
import { untilStopped } from './stop-signals';

const POLL_MS = 200;

interface Following<T> {
  /** Through which the work is called, if a server may be the one to do it. */
  api?: Api;
  /** For work that leads to more: what to say if the order to stop came just as it ended. */
  ifStoppedAfter?: (result: T) => string | null;
}

/** Shows the progress of a call that takes a `workId`, and passes Ctrl-C on to whoever does it. */
export function following<T>(
  call: (workId: string) => Promise<T>,
  { api, ifStoppedAfter }: Following<T> = {},
): Promise<T> {
  return untilStopped(async (signal) => {
    const workId = randomUUID();
    const restoreHeap = keepHeapSmallIfLong();
    const result = await watching(workId, signal, api, () => call(workId)).finally(restoreHeap);
    if (!signal.aborted) return result;

    const message = ifStoppedAfter?.(result);
    if (message) throw new LedgerError('stopped', message, 'Run the same command again to go on.');
    printNotice('It was too late to stop, so it has finished.');
    return result;
  });
}

/** For long work that no server is ever asked to do. */
export function followingHere<T>(ifStopped: string, work: (pace: Pace) => Promise<T>): Promise<T> {
  const words: [string, string] = [ifStopped, 'Run the same command again when you are ready.'];
  return following((workId) =>
    paced({ workId }, (pace) => sayingIfStopped(pace, words, () => work(pace))),
  );
}

async function watching<T>(
  workId: string,
  signal: AbortSignal,
  api: Api | undefined,
  work: () => Promise<T>,
): Promise<T> {
  const { stderr } = process;
  const isShown = stderr.isTTY && process.env.TERM !== 'dumb';
  let isDrawn = false;
  let asking: Promise<void> | undefined;

  function draw(progress: Progress | null): void {
    if (!isShown || !progress) return;
    const hint = progress.canStop
      ? signal.aborted
        ? 'stopping'
        : 'Ctrl-C stops it'
      : 'it must finish now';
    // A line that wraps could not be drawn over.
    const line = `${describeProgress(progress)} (${hint})`.slice(0, (stderr.columns || 80) - 1);
    stderr.write(`\r\x1b[K${line}`);
    isDrawn = true;
  }

  async function askServer({ longWork }: Api): Promise<void> {
    // At each look, because the first order may get there before the work does.
    if (signal.aborted) await longWork.stop.mutate({ workId });
    if (isShown) draw(await longWork.progress.query({ workId }));
  }

  function look(): void {
    const handle = handleOf(workId);
    if (handle) {
      if (signal.aborted) handle.stop();
      draw(handle.progress);
    } else if (api) {
      // If the server has gone, the call itself says so.
      asking ??= askServer(api)
        .catch(() => undefined)
        .finally(() => (asking = undefined));
    }
  }

  const timer = setInterval(look, POLL_MS).unref();
  signal.addEventListener('abort', look);
  try {
    return await work();
  } finally {
    clearInterval(timer);
    signal.removeEventListener('abort', look);
    await asking;
    if (isDrawn) stderr.write('\r\x1b[K');
  }
}
