import fs from 'node:fs';
import path from 'node:path';
import { LedgerError } from '@/server/errors';
import { MEBIBYTE } from '@/server/limits';
import { checkpointLimits } from '../limits';
import { stampOf } from '../tree/read-entry';
import type { Tree } from '../tree/walk';
import type { Store } from './layout';
import type { StatCache } from './stat-cache';

/** For its line in the manifest and the cache, and for rounding its blob up to a whole block. */
const OVERHEAD_PER_FILE = 4096;

export function bytesOf(tree: Tree): number {
  return [...tree.files.values()].reduce((sum, stats) => sum + stats.size, 0);
}

/** Refuses, before anything is copied, a tree that is over the limit or would fill the disk. */
export function requireRoom(store: Store, tree: Tree, cache: StatCache): void {
  const bytes = bytesOf(tree);
  if (bytes > checkpointLimits.totalBytes) {
    throw new LedgerError(
      'too_large',
      `The working directory holds ${shown(bytes)}, over the limit of ${shown(checkpointLimits.totalBytes)} for a checkpoint.`,
      'List generated folders and data in .gitignore, or choose a smaller working directory.',
    );
  }

  const needed = [...tree.files]
    .filter(([file, stats]) => cache.get(file)?.stamp !== stampOf(stats))
    .reduce((sum, [, stats]) => sum + stats.size + OVERHEAD_PER_FILE, 0);
  const free = freeBytesAt(store.root);
  if (needed > free) {
    throw new LedgerError(
      'storage_failed',
      `A checkpoint needs ${shown(needed)} in ${store.root}, and that disk has ${shown(free)} free.`,
      'Free some disk space, then try again.',
    );
  }
}

function freeBytesAt(folder: string): number {
  if (!fs.existsSync(folder)) return freeBytesAt(path.dirname(folder));
  const { bavail, bsize } = fs.statfsSync(folder);
  return bavail * bsize;
}

function shown(bytes: number): string {
  return `${Math.ceil(bytes / MEBIBYTE).toLocaleString('en')} MiB`;
}
