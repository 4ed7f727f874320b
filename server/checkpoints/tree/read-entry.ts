import fs, { type Stats } from 'node:fs';
import { sha256 } from '@/server/store/hashes';
import { checkpointLimits } from '../limits';
import { ABSENT, type Entry, type SkipReason } from './entries';

const READ_ATTEMPTS = 3;
/** Longer than a tick of the coarsest file system clock, which is FAT's two seconds. */
const RACY_WINDOW_MS = 3000;
const { O_RDONLY, O_NOFOLLOW, O_NONBLOCK, S_IFMT, S_IFREG } = fs.constants;

export interface Reading {
  entry: Entry;
  content?: Buffer;
}

/** What is at `file` now. A symlink there is not followed. */
export function readEntry(file: string): Reading {
  try {
    for (let attempt = 0; attempt < READ_ATTEMPTS; attempt++) {
      const stats = fs.lstatSync(file);
      if (stats.isDirectory()) return { entry: { kind: 'folder', mode: modeOf(stats) } };

      const reason = reasonToSkip(stats);
      if (reason) return { entry: { kind: 'skipped', reason, stamp: stampOf(stats) } };

      const content = stats.isFile() ? readFile(file) : fs.readlinkSync(file, 'buffer');
      if (stampOf(fs.lstatSync(file)) === stampOf(stats)) {
        return { entry: contentEntryOf(stats, sha256(content), content.length), content };
      }
    }
    return { entry: { kind: 'skipped', reason: 'changing' } };
  } catch (error) {
    return { entry: entryAfter(error) };
  }
}

/** What a walk keeps of a file's or a symlink's `Stats`, which take five times the memory. */
export interface Listed {
  stamp: string;
  mode: number;
  size: number;
  changedAt: number;
}

export function listedOf(stats: Stats): Listed {
  const { mode, size, ctimeMs, mtimeMs } = stats;
  return { stamp: stampOf(stats), mode, size, changedAt: Math.max(ctimeMs, mtimeMs) };
}

export function isFile({ mode }: { mode: number }): boolean {
  return (mode & S_IFMT) === S_IFREG;
}

function contentEntryOf(stats: Stats, hash: string, size: number): Entry {
  if (stats.isFile()) return { kind: 'file', mode: modeOf(stats), size, hash };
  return { kind: 'symlink', mode: 0, size, hash };
}

export function modeOf(stats: Stats): number {
  return stats.mode & 0o7777;
}

export function reasonToSkip(stats: Stats): SkipReason | undefined {
  if (stats.isFile()) return stats.size > checkpointLimits.fileBytes ? 'oversized' : undefined;
  return stats.isDirectory() || stats.isSymbolicLink() ? undefined : 'special';
}

/** A program can keep a file's size and put its mtime back, but it cannot set the ctime. */
export function stampOf({ ino, mode, size, mtimeMs, ctimeMs }: Stats): string {
  return [ino, mode, size, mtimeMs, ctimeMs].join(':');
}

/** A file this fresh can be edited again within one tick of the clock, and so keep its stamp. */
export function isRacy({ changedAt }: Listed, lookedAt: number): boolean {
  return changedAt > lookedAt - RACY_WINDOW_MS;
}

/** What a failed read says about the path. Anything else, such as a failing disk, is thrown. */
export function entryAfter(error: unknown): Entry {
  switch ((error as NodeJS.ErrnoException).code) {
    case 'ENOENT':
    case 'ENOTDIR':
      return ABSENT;
    case 'EACCES':
    case 'EPERM':
    case 'ENAMETOOLONG':
      return { kind: 'skipped', reason: 'unreadable' };
    default:
      throw error;
  }
}

/** The flags matter if a symlink or a pipe has taken the file's place since it was looked at. */
function readFile(file: string): Buffer {
  const descriptor = fs.openSync(file, O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
  try {
    return fs.readFileSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}
