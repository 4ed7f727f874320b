import path from 'node:path';
import { LedgerError } from '@/server/errors';
import { writeBlob } from '../storage/blobs';
import type { Journal } from '../storage/journals';
import { flush, type Store } from '../storage/layout';
import { saveManifest } from '../storage/manifests';
import { hasContent, isSame } from '../tree/entries';
import { pace } from '../tree/pace';
import { readEntry } from '../tree/read-entry';
import type { Assessment } from './assess';
import { writes } from './judge';

/**
 * Saves two checkpoints of just the paths that the merge will write: as they are, and as they
 * will be. The bytes about to be overwritten are stored afresh and flushed, whatever the store has.
 */
export async function saveRescue(store: Store, assessment: Assessment): Promise<Journal['undo']> {
  const { workdir, rules } = assessment.wanted;
  const written = assessment.verdicts.filter(writes);

  for (const { path: file, now, before, merged } of written) {
    if (merged && hasContent(before)) writeBlob(store, before.hash, merged, true);
    if (!hasContent(now)) continue;

    await pace();
    const { entry, content } = readEntry(path.join(workdir, file));
    if (!content || !isSame(entry, now)) throw stalePreview();
    writeBlob(store, now.hash, content, true);
  }
  flush(store.blobs);

  const common = { workdir, rules, head: assessment.head };
  const present = new Map(written.map((verdict) => [verdict.path, verdict.now]));
  const wanted = new Map(written.map((verdict) => [verdict.path, verdict.before]));
  return {
    before: saveManifest(store, { ...common, entries: present }),
    after: saveManifest(store, { ...common, entries: wanted }),
  };
}

export function stalePreview(): LedgerError {
  return new LedgerError(
    'stale',
    'The working directory has changed since the preview, so nothing was written.',
    'Look at the new preview, then try again.',
  );
}
