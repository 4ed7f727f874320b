import fs, { type Stats } from 'node:fs';
import path from 'node:path';
import { childOf } from '@/server/checkpoints/tree/entries';
import { pace } from '@/server/checkpoints/tree/pace';
import { entryAfter, modeOf } from '@/server/checkpoints/tree/read-entry';
import type { CopyRecord } from '@/server/config/copy-record';
import { isFolder, isWithin } from '@/server/folders';
import { copyEntry, namesIn, removeEntry, statsOf, type Original } from './entries';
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
  /** Links to folders outside the project, through which a write reaches the original. */
  waysOut: string[];
}

/** Makes the copy the same as the original, and leaves what is excluded alone on both sides. */
export async function mirror(mirroring: Mirroring): Promise<Mirrored> {
  const { relocation, excludes, signal } = mirroring;
  const mirrored: Mirrored = { repositories: [], waysOut: [] };
  fs.mkdirSync(relocation.to, { recursive: true, mode: OWNER_ACCESS });

  for await (const { folder, entries, isRepository } of listingsOf(relocation.from, excludes)) {
    if (isRepository) mirrored.repositories.push(folder);

    for (const name of namesIn(path.join(relocation.to, folder))) {
      if (entries.has(name)) continue;
      const location = path.join(relocation.to, folder, name);
      const isExcluded = excludes(childOf(folder, name), statsOf(location)?.isDirectory() ?? false);
      if (!isExcluded || name === '.git') await removeEntry(location);
    }
    for (const [name, original] of entries) {
      await pace();
      signal.throwIfAborted();
      await bringUpToDate(original, path.join(relocation.to, folder, name), mirroring);
      if (leadsOut(original, relocation)) mirrored.waysOut.push(childOf(folder, name));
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

function leadsOut({ location, stats }: Original, { from }: Relocation): boolean {
  return stats.isSymbolicLink() && isFolder(location) && !isWithin(from, fs.realpathSync(location));
}
