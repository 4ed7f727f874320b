import { mkdtemp, rename, rm, stat, utimes, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { Project } from '@/server/config/project';
import type { Caller } from '@/server/problems/caller';
import { copyLedgerFile, sealCopy } from '@/server/store/copy';
import { checkLedgerFile } from '@/server/store/health';
import { maskBoth, type Mask } from '@/server/store/masking';
import { purgeInto } from '@/server/store/purge';
import type { Database } from '@/server/store/sqlite/database';
import { Store } from '@/server/store/store';
import { reading } from '@/server/store/tips';
import { bytesHold, ownFiles } from './files';
import { maskOf } from './phrases';
import type { Order, Target } from './plan';
import { scrub, survey } from './scrub';

/** `scrub`: it is redacted as the ledger is. `remove`: it is damaged, so that cannot be done. */
export type Treatment = 'scrub' | 'remove' | 'beyondReach';

export interface CopyOrder extends Order {
  /** The mask of everything that the ledger itself lost. */
  mask: Mask;
}

/** Null for a copy that holds nothing of what is to go. */
export async function treatmentOf(file: string, order: CopyOrder): Promise<Treatment | null> {
  // Its write-ahead log comes first, because opening a copy folds that in.
  const inLog = await bytesHold(`${file}-wal`, order.mask);
  const { state } = checkLedgerFile(file);
  // Most copies hold a text that the ledger has just lost, and that is known without a search.
  if (
    state === 'healthy' &&
    reading(file, (db) => order.targets.some((target) => isBehind(db, target)))
  )
    return 'scrub';

  const inBytes = inLog || (await bytesHold(file, order.mask));
  if (state === 'healthy')
    return inBytes || reading(file, (db) => anyCellHolds(db, order.phrases)) ? 'scrub' : null;
  if (!inBytes) return null;
  return state === 'newer' ? 'beyondReach' : 'remove';
}

/**
 * It keeps its name, its time and its other events. One of an older format is migrated. The work is
 * done on a draft, so that a crash leaves the copy as it was, to be found again.
 */
export async function scrubCopy(
  { store: { projections }, origin }: Caller,
  file: string,
  order: Order,
  reason: string,
): Promise<void> {
  const { atime, mtime } = await stat(file);
  const folder = await mkdtemp(`${file}.redacting-`);
  const draft = path.join(folder, 'draft.sqlite');
  const purged = path.join(folder, 'purged.sqlite');

  try {
    await copyLedgerFile(file, draft);
    const store = await Store.open(draft, folder, projections);
    await store
      .write(origin, async (tx) => scrub(tx, await survey(tx.db, order), reason))
      .finally(() => store.close());

    // Made beforehand, so that it has the mode of a backup.
    await writeFile(purged, '', { mode: 0o600 });
    await purgeInto(draft, purged);
    sealCopy(purged);
    await utimes(purged, atime, mtime);
    await rename(purged, file);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

export async function removeCopy(file: string): Promise<void> {
  for (const suffix of ['-wal', '-shm', ''])
    await rm(file + suffix, { recursive: true, force: true });
}

/**
 * One that looks abandoned may be a slow backup's, and take its next name before it is removed. So
 * this looks until none is new, and the finished copies must be listed only afterwards.
 */
export async function removeUnfinishedCopies(project: Project): Promise<string[]> {
  const tried = new Set<string>();
  for (;;) {
    const found = (await ownFiles(project)).unfinished.filter((file) => !tried.has(file));
    if (found.length === 0) return [...tried];

    for (const file of found) tried.add(file);
    // One that stays is listed again with the copies, and reported with those that cannot be changed.
    await Promise.allSettled(found.map(removeCopy));
  }
}

function isBehind(db: Database, { eventId, name, masked = '' }: Target): boolean {
  const text = db
    .prepare<string[], { salt: string; body: string }>(
      'SELECT salt, body FROM Text WHERE eventId = ? AND name = ?',
    )
    .get(eventId, name);

  if (!text || text.body === masked) return false;
  return text.salt !== '' || maskBoth(name, text.body, masked) !== text.body;
}

/** A text that is spread over several pages is not found in the bytes. */
function anyCellHolds(db: Database, phrases: string[]): boolean {
  if (phrases.length === 0) return false;

  const mask = maskOf(phrases);
  const tables = db.prepare<[], string>("SELECT name FROM sqlite_schema WHERE type = 'table'");

  for (const table of tables.pluck().all()) {
    for (const row of db.prepare<[], unknown[]>(`SELECT * FROM "${table}"`).raw().iterate()) {
      if (row.some((cell) => typeof cell === 'string' && mask(cell) !== cell)) return true;
    }
  }
  return false;
}
