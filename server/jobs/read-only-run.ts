import { changedSince, fingerprintTree } from '@/server/checkpoints/fingerprint';
import type { RunOrder } from './types';

/** A read-only command is a request, not a guarantee, so the files are compared around its run. */
export async function watchingFiles(order: RunOrder): Promise<RunOrder> {
  const before = await fingerprintTree(order.agent.workdir);
  return { ...order, findChangedFiles: async () => (await changedSince(before)) ?? [] };
}
