import { randomUUID } from 'node:crypto';
import { rmSync } from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { execa, type ResultPromise } from 'execa';
import { afterAll, beforeAll } from 'vitest';

/** Starts `checkpoint-worker.ts` with an order, after the shell command `limit`. */
export function useCheckpointWorker(): (
  order: object,
  limit?: string,
) => ResultPromise<{ reject: false }> {
  // Bundled once, because it is started many times. It sits where Node finds the packages.
  const outfile = path.resolve(`node_modules/.cache/checkpoint-child-${randomUUID()}.mjs`);
  beforeAll(async () => {
    const entryPoints = [path.join(import.meta.dirname, 'checkpoint-worker.ts')];
    await build({ entryPoints, outfile, bundle: true, format: 'esm', packages: 'external' });
  });
  afterAll(() => rmSync(outfile));

  return (order, limit = 'true') =>
    execa('sh', ['-c', `${limit} && exec node "$@"`, 'sh', outfile, JSON.stringify(order)], {
      reject: false,
    });
}
