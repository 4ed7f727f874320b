import fs from 'node:fs';
import path from 'node:path';
import { sha256 } from '@/server/store/hashes';
import { hasContent, type Entries } from '../tree/entries';
import type { Recall } from '../tree/walk';
import { hasBlob } from './blobs';
import type { Store } from './layout';
import { loadManifest } from './manifests';

/** Recalls the files that are as in `known`, by default the folder's last checkpoint. */
export function recalling(
  store: Store,
  workdir: string,
  known = lastEntriesOf(store, workdir),
): Recall {
  return (file, stamp) => {
    const entry = known.get(file);
    const holdsStill = entry && hasContent(entry) && entry.stamp === stamp;
    return holdsStill && hasBlob(store, entry.hash, entry.size) ? entry : undefined;
  };
}

function lastEntriesOf(store: Store, workdir: string): Entries {
  try {
    return loadManifest(store, fs.readFileSync(fileOf(store, workdir), 'utf8')).entries;
  } catch {
    // Without a cache every file is read, which costs only time.
    return new Map();
  }
}

export function saveStatCache(store: Store, workdir: string, checkpoint: string): void {
  fs.writeFileSync(fileOf(store, workdir), checkpoint);
}

function fileOf(store: Store, workdir: string): string {
  return path.join(store.statCaches, sha256(workdir));
}
