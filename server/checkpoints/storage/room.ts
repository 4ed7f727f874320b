import fs from 'node:fs';
import path from 'node:path';
import { LedgerError } from '@/server/errors';
import { formatBytes } from '@/server/wording';
import { checkpointLimits } from '../limits';
import type { Tree } from '../tree/walk';
import type { Store } from './layout';

/** For its line in the manifest, and for rounding its blob up to a whole block. */
const OVERHEAD_PER_FILE = 4096;

/** Refuses, before anything is copied, a tree that is over the limit or would fill the disk. */
export function requireRoom(store: Store, tree: Tree): void {
  const { bytes } = tree.totals;
  if (bytes > checkpointLimits.totalBytes) {
    throw new LedgerError(
      'too_large',
      `The working directory holds ${formatBytes(bytes)}, over the limit of ${formatBytes(checkpointLimits.totalBytes)} for a checkpoint.`,
      'List generated folders and data in .gitignore, or choose a smaller working directory.',
    );
  }

  const needed = [...tree.files.values()].reduce(
    (sum, { size }) => sum + size + OVERHEAD_PER_FILE,
    0,
  );
  requireFreeSpace('A checkpoint', store.root, needed);
}

export function requireFreeSpace(what: string, folder: string, needed: number): void {
  const free = freeBytesAt(folder);
  if (needed <= free) return;

  throw new LedgerError(
    'storage_failed',
    `${what} needs ${formatBytes(needed)} in ${folder}, and that disk has ${formatBytes(free)} free.`,
    'Free some disk space, then try again.',
  );
}

function freeBytesAt(folder: string): number {
  if (!fs.existsSync(folder)) return freeBytesAt(path.dirname(folder));
  const { bavail, bsize } = fs.statfsSync(folder);
  return bavail * bsize;
}
