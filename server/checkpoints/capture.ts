import type { Stats } from 'node:fs';
import path from 'node:path';
import type { Project } from '@/server/config/project';
import { checkpointLimits } from './limits';
import { hasBlob, writeBlob } from './storage/blobs';
import { storeOf, type Store } from './storage/layout';
import { withStoreLock } from './storage/lock';
import { loadManifest, requireTakenOf, saveManifest } from './storage/manifests';
import { requireRoom } from './storage/room';
import { loadStatCache, saveStatCache, type StatCache } from './storage/stat-cache';
import { hasContent, type Entries, type Entry } from './tree/entries';
import { readHead, type Head } from './tree/git';
import { pace } from './tree/pace';
import { contentEntryOf, isRacy, readEntry, stampOf } from './tree/read-entry';
import { walk } from './tree/walk';
import { requireApartFromStore, resolveWorkdir } from './tree/workdir';

export interface Checkpoint extends Head {
  /** Means something only on this machine, and holds no path. */
  id: string;
}

/**
 * Saves the bytes and modes of everything in `workdir` that is not ignored. Take one before a run,
 * and one when its processes have stopped. Give the second the first's id as `rulesOf`, so that an
 * edit to .gitignore can neither hide a change nor expose a file to the revert.
 *
 * Throws when the capture fails; there is then no checkpoint.
 */
export async function takeCheckpoint(
  project: Project,
  workdir: string,
  { rulesOf }: { rulesOf?: string } = {},
): Promise<Checkpoint> {
  const folder = resolveWorkdir(workdir);
  requireApartFromStore(project, folder);

  const store = storeOf(project);
  const whatFailed = `No checkpoint could be taken of ${folder}`;
  return withStoreLock(store, whatFailed, () => capture(store, folder, rulesOf));
}

async function capture(store: Store, workdir: string, rulesOf?: string): Promise<Checkpoint> {
  const earlier = rulesOf === undefined ? undefined : loadManifest(store, rulesOf);
  if (earlier) requireTakenOf(workdir, earlier);

  const head = await readHead(workdir);
  const tree = await walk(workdir, checkpointLimits.paths, earlier?.rules);
  const cache = loadStatCache(store, workdir);
  requireRoom(store, tree, cache);

  const entries: Entries = new Map(tree.others);
  const nextCache: StatCache = new Map();
  for (const [file, stats] of tree.files) {
    await pace();
    const entry = recall(store, cache, file, stats) ?? save(store, path.join(workdir, file));
    entries.set(file, entry);
    if (hasContent(entry) && !isRacy(stats, tree.startedAt)) {
      nextCache.set(file, { stamp: stampOf(stats), hash: entry.hash });
    }
  }

  saveStatCache(store, workdir, nextCache);
  return { id: saveManifest(store, { workdir, head, rules: tree.rules, entries }), ...head };
}

function recall(store: Store, cache: StatCache, file: string, stats: Stats): Entry | undefined {
  const known = cache.get(file);
  if (known?.stamp !== stampOf(stats) || !hasBlob(store, known.hash, stats.size)) return undefined;
  return contentEntryOf(stats, known.hash, stats.size);
}

function save(store: Store, location: string): Entry {
  const { entry, content } = readEntry(location);
  // It was a file when it was listed, so nothing inside it has been captured.
  if (entry.kind === 'folder') return { kind: 'skipped', reason: 'changing' };

  if (content && hasContent(entry) && !hasBlob(store, entry.hash, entry.size)) {
    writeBlob(store, entry.hash, content);
  }
  return entry;
}
