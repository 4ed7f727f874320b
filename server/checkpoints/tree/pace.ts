import { setImmediate } from 'node:timers/promises';

const SLICE_MS = 20;

let sliceStart = performance.now();

/**
 * Await this in every loop over files. Synchronous calls are several times faster than the thread
 * pool for small files, so the loops use them and give the server a turn between slices.
 */
export async function pace(): Promise<void> {
  if (performance.now() - sliceStart < SLICE_MS) return;
  await setImmediate();
  sliceStart = performance.now();
}
