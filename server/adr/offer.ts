import path from 'node:path';
import { LedgerError } from '@/server/errors';
import type { Rows } from '@/server/store/rows';
import { ADR_FORMAT } from './earlier';
import { filesAt } from './folder';
import { markOf } from './mark';
import { adrFoldersIn } from './usual-folder';

/** An open page asks after every change, so a large folder is only sampled. */
const MOST_READ = 30;

/** A folder with someone's ADRs, relative to `root`, until the ledger has imported any. */
export async function adrOffer(db: Rows, root: string): Promise<{ folder: string } | null> {
  const folders = adrFoldersIn(root);
  const where = { sourceFormat: ADR_FORMAT };
  if (folders.length === 0 || (await db.decisionRecord.count({ where })) > 0) return null;

  for (const folder of folders) {
    if (await holdsRecord(path.join(root, folder))) return { folder };
  }
  return null;
}

/** What a ledger exported does not count: its decisions come by sync, whole. */
async function holdsRecord(folder: string): Promise<boolean> {
  const { readAdr } = await import('./read/read-adr');
  let count = 0;
  try {
    for await (const found of filesAt(folder, 2)) {
      if (!('text' in found)) continue;
      if (!markOf(found.text) && 'adr' in readAdr(found.file, found.text)) return true;
      if (++count === MOST_READ) break;
    }
  } catch (error) {
    // A folder that cannot be imported is not offered.
    if (!(error instanceof LedgerError)) throw error;
  }
  return false;
}
