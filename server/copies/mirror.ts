import fs, { type Stats } from 'node:fs';
import path from 'node:path';
import { checkpointLimits } from '@/server/checkpoints/limits';
import { isGenerated, isSecret } from '@/server/checkpoints/file-kinds';
import { git } from '@/server/checkpoints/tree/git';
import { childOf } from '@/server/checkpoints/tree/entries';
import { pace } from '@/server/checkpoints/tree/pace';
import { entryAfter, modeOf } from '@/server/checkpoints/tree/read-entry';
import type { CopyRecord } from '@/server/config/copy-record';
import { isWithin } from '@/server/folders';
import { namesIn, statsOf } from '@/server/checkpoints/tree/look';
import { copyEntry, removeEntry, type Original } from './entries';
import { listingsOf, type Excludes } from './originals';
import type { Relocation } from './relocation';

const OWNER_ACCESS = 0o700;
/** A tick of the coarsest file system clock. */
const TICK_MS = 2000;

export interface Mirroring {
  relocation: Relocation;
  excludes: Excludes;
  /** Null if it has never been finished. */
  last: CopyRecord['mirrored'] | null;
  signal: AbortSignal;
  onFile: () => void;
}

export interface Mirrored {
  /** The folders, from the top, that have a `.git`. The copy has none of those yet. */
  repositories: string[];
  /** Links to outside the project, through which a write reaches the original. */
  waysOut: string[];
}

/** Makes the copy the same as the original, but for what is excluded. */
export async function mirror(mirroring: Mirroring): Promise<Mirrored> {
  const { relocation, excludes, signal } = mirroring;
  const mirrored: Mirrored = { repositories: [], waysOut: [] };
  fs.mkdirSync(relocation.to, { recursive: true, mode: OWNER_ACCESS });

  for await (const { folder, entries, isRepository } of listingsOf(relocation.from, excludes)) {
    if (isRepository) mirrored.repositories.push(folder);

    for (const name of namesIn(path.join(relocation.to, folder))) {
      if (!entries.has(name)) await removeEntry(path.join(relocation.to, folder, name));
    }
    for (const [name, original] of entries) {
      await pace();
      signal.throwIfAborted();
      const outside = beyond(original, relocation);
      const file = childOf(folder, name);
      const isCopied =
        outside && isPlainData(outside.stats) && (await isLocal(relocation.from, file));
      const source = isCopied ? outside : original;
      await bringUpToDate(source, path.join(relocation.to, folder, name), mirroring);
      if (outside && !isCopied && (outside.stats.isDirectory() || isPlainData(outside.stats)))
        mirrored.waysOut.push(file);
    }
  }
  return mirrored;
}

async function bringUpToDate(
  original: Original,
  target: string,
  mirroring: Mirroring,
): Promise<void> {
  const copied = statsOf(target);

  if (original.stats.isDirectory()) {
    const mode = modeOf(original.stats) | OWNER_ACCESS;
    if (copied && !copied.isDirectory()) await removeEntry(target);
    if (!copied?.isDirectory()) fs.mkdirSync(target);
    if (copied?.mode !== (fs.constants.S_IFDIR | mode)) fs.chmodSync(target, mode);
    return;
  }

  mirroring.onFile();
  if (copied && isUpToDate(original, target, copied, mirroring)) return;

  // Never written in place: a kept result may share the file.
  if (copied) await removeEntry(target);
  // What has just gone, or may not be read, is left out.
  await copyEntry(original, target, mirroring.relocation).catch(entryAfter);
}

/** A program can keep a file's size and put its mtime back, but it cannot set the ctime. */
function isUpToDate(
  { location, stats }: Original,
  target: string,
  copied: Stats,
  { relocation, last }: Mirroring,
): boolean {
  if (!last || stats.mode !== copied.mode) return false;
  if (stats.ctimeMs >= last.from - TICK_MS || copied.ctimeMs > last.to) return false;

  return stats.isSymbolicLink()
    ? relocation.linkAt(location, fs.readlinkSync(location)) === fs.readlinkSync(target)
    : stats.size === copied.size && Math.abs(stats.mtimeMs - copied.mtimeMs) < 1;
}

/** What a link leads to, if that is outside the project. */
function beyond(link: Original, { from }: Relocation): Original | null {
  if (!link.stats.isSymbolicLink() || !fs.existsSync(link.location)) return null;

  const location = fs.realpathSync(link.location);
  return isWithin(from, location) ? null : { ...link, location, stats: fs.statSync(location) };
}

/** Such as a shared `.env`, which is copied so that no write reaches it. A program needs its own place. */
function isPlainData(stats: Stats): boolean {
  return stats.isFile() && (stats.mode & 0o111) === 0 && stats.size <= checkpointLimits.fileBytes;
}

/** Any other link has to stay one, or what it leads to would enter the diff. */
async function isLocal(top: string, file: string): Promise<boolean> {
  if (isGenerated(file)) return false;
  return isSecret(file) || (await git(top, ['check-ignore', '--', file])) !== null;
}
