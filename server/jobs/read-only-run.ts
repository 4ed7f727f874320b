import { changedSince, fingerprintTree } from '@/server/checkpoints/fingerprint';
import { checkpointLimits } from '@/server/checkpoints/limits';
import type { RunOrder } from './types';

/** A read-only command is a request, not a guarantee, so the files are compared around its run. */
export async function watchingFiles(order: RunOrder): Promise<RunOrder> {
  const before = await fingerprintTree(order.agent.workdir);

  async function findChangedFiles(): Promise<string[]> {
    const changed = await changedSince(before);
    if (changed) return changed;

    const most = checkpointLimits.fingerprintPaths.toLocaleString('en');
    throw new Error(
      `its folder has over ${most} paths, cannot be read, or is the home or root folder.`,
    );
  }
  return { ...order, findChangedFiles };
}
