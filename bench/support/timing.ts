import { spawnSync, type SpawnSyncOptions } from 'node:child_process';
import type { Sandbox } from '@/e2e/support/sandbox';

/** In milliseconds, as every figure here is. */
export async function time(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export async function repeat(count: number, work: () => Promise<unknown>): Promise<number[]> {
  const times = [];
  while (times.length < count) times.push(await time(work));
  return times;
}

/** A `dlg` command from its start to its end. Throws if it fails. */
export function timeCommand(sandbox: Sandbox, args: string[], env = {}): number {
  return timeNode(sandbox, [sandbox.cli, ...args], env);
}

/**
 * Node gets the sandbox's environment and no other. With NODE_EXTRA_CA_CERTS, for one, it would
 * take several times as long to start, which would flatter every ratio.
 */
export function timeNode(sandbox: Sandbox, args: string[], env = {}, input = ''): number {
  const options = { cwd: sandbox.root, env: { ...sandbox.env, ...env }, input } as SpawnSyncOptions;
  const start = performance.now();
  const { status, stderr } = spawnSync(process.execPath, args, options);
  if (status !== 0) throw new Error(`${args.join(' ')} failed:\n${String(stderr)}`);
  return performance.now() - start;
}
