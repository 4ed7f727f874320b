import fs from 'node:fs';
import path from 'node:path';
import { sha256 } from '@/server/store/hashes';
import { writeJsonDurably, type Store } from './layout';

/** What each file held when it last had this stamp. Racy files are never in it. */
export type StatCache = Map<string, { stamp: string; hash: string }>;

export function loadStatCache(store: Store, workdir: string): StatCache {
  try {
    const text = fs.readFileSync(fileOf(store, workdir), 'utf8');
    return new Map(JSON.parse(text) as StatCache);
  } catch {
    // Without a cache every file is read, which costs only time.
    return new Map();
  }
}

export function saveStatCache(store: Store, workdir: string, cache: StatCache): void {
  writeJsonDurably(fileOf(store, workdir), [...cache]);
}

function fileOf(store: Store, workdir: string): string {
  return path.join(store.statCaches, sha256(workdir));
}
