import fs from 'node:fs';
import path from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { whereNow } from '@/server/config/moves';
import type { Project } from '@/server/config/project';
import { LedgerError, messageOf } from '@/server/errors';

/** The folders of one project's checkpoint store. */
export type Store = Record<'root' | 'blobs' | 'manifests' | 'journals' | 'statCaches', string> &
  Pick<Project, 'moves'>;

export function storeOf(project: Project): Store {
  const root = path.join(project.trustFolder, 'checkpoints');
  return {
    root,
    blobs: path.join(root, 'blobs'),
    manifests: path.join(root, 'manifests'),
    journals: path.join(root, 'journals'),
    statCaches: path.join(root, 'stat-caches'),
    moves: project.moves,
  };
}

/** Where the working directory is now that a file of the store names. */
export function workdirNow({ moves }: Store, file: string, workdir: string): string {
  return whereNow(moves, workdir, fs.statSync(file).mtimeMs);
}

export function createStore({ root, blobs, manifests, journals, statCaches }: Store): void {
  for (const folder of [blobs, manifests, journals, statCaches]) {
    fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  }
  fs.chmodSync(root, 0o700);
}

/** All or nothing, and on the disk by the time it returns. */
export function writeJsonDurably(file: string, value: unknown): void {
  writeFileAtomic.sync(file, JSON.stringify(value), { mode: 0o600 });
  flush(path.dirname(file));
}

/** Forces a file, or the listing of a folder, to the disk. */
export function flush(location: string): void {
  if (process.platform !== 'win32') return flushOpenedAs('r', location);

  // Windows flushes no folder, and a file only through a handle that may write.
  const stats = fs.statSync(location);
  if (stats.isDirectory()) return;
  if (stats.mode & 0o200) return flushOpenedAs('r+', location);

  fs.chmodSync(location, stats.mode | 0o200);
  try {
    flushOpenedAs('r+', location);
  } finally {
    fs.chmodSync(location, stats.mode);
  }
}

function flushOpenedAs(flags: 'r' | 'r+', location: string): void {
  const descriptor = fs.openSync(location, flags);
  try {
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

export function asLedgerError(error: unknown, whatFailed: string): LedgerError {
  if (error instanceof LedgerError) return error;
  return new LedgerError(
    'storage_failed',
    `${whatFailed}: ${messageOf(error)}`,
    'Check the free disk space and the permissions of the folder, then try again.',
    { cause: error },
  );
}
