import { isUtf8 } from 'node:buffer';
import { existsSync } from 'node:fs';
import { readFile, rm, stat } from 'node:fs/promises';
import writeFileAtomic from 'write-file-atomic';
import { rewriteBlobs } from '@/server/checkpoints/rewrite';
import { storeOf } from '@/server/checkpoints/storage/layout';
import { holdingFolder } from '@/server/copies/folder-lock';
import { asideFor, keptFor, outsideOf, type Copy } from '@/server/copies/layout';
import { removeCopy } from '@/server/copies/prepare';
import { removeAbandonedReadings } from '@/server/copies/reading-copy';
import { LedgerError } from '@/server/errors';
import { MEBIBYTE } from '@/server/limits';
import type { Caller } from '@/server/problems/caller';
import { factsOf } from '@/server/sending/local-facts';
import { finishInterruptedMerges } from '@/server/sending/record-merge';
import type { Mask } from '@/server/store/masking';
import { filesUnder, thoseHolding } from './files';

/** The person's files as implementations saved them. */
export interface SavedFiles {
  /** Contents in checkpoints that hold the words. */
  blobs: string[];
  /** Files that runs left beside a private copy, and that hold the words. */
  kept: string[];
  /** Each is made again from the person's files, which is quicker and surer than searching it. */
  privateCopies: Copy[];
}

export const NO_SAVED_FILES: SavedFiles = { blobs: [], kept: [], privateCopies: [] };

const MASKED_ENDING = '.redacted';
const LARGEST_MASKED = 64 * MEBIBYTE;
/** Another ledger's run in the same folder is not waited for. */
const PATIENCE_MS = 2000;

export async function findSavedFiles(caller: Caller, mask: Mask): Promise<SavedFiles> {
  const { copies, folders } = await placesOf(caller);
  const blobs = await thoseHolding(await filesUnder(storeOf(caller.project).blobs), mask);
  if (blobs.length > 0) await requireNoOpenSending(caller);

  return {
    blobs,
    kept: await holdingUnder(folders, mask),
    privateCopies: copies.filter(({ tree }) => existsSync(tree)),
  };
}

/** A text file is masked. Any other would be spoilt by that, and is deleted. */
export async function scrubSavedFiles(
  caller: Caller,
  { blobs, privateCopies }: SavedFiles,
  mask: Mask,
): Promise<void> {
  const { project } = caller;
  const masked = (content: Buffer): Buffer | null =>
    isUtf8(content) && !content.includes(0) ? Buffer.from(mask(content.toString())) : null;

  // A merge that a crash cut short must be finished with the real contents.
  if (blobs.length > 0) await finishInterruptedMerges(caller);
  await rewriteBlobs(project, blobs, masked);

  await removeAbandonedReadings(project);
  for (const copy of privateCopies) {
    const waiting = { signal: AbortSignal.timeout(PATIENCE_MS) };
    await holdingFolder(project, copy.top, waiting, () => removeCopy(copy));
  }

  // Afresh, since removing a copy sets aside the unsaved work in it.
  for (const file of await holdingUnder((await placesOf(caller)).folders, mask)) {
    const content = (await stat(file)).size > LARGEST_MASKED ? null : masked(await readFile(file));
    // Under its own name, it could be copied over the person's real file.
    const renamed = file.endsWith(MASKED_ENDING) ? file : file + MASKED_ENDING;
    if (content) await writeFileAtomic(renamed, content, { mode: 0o600 });
    if (!content || renamed !== file) await rm(file);
  }
}

async function holdingUnder(folders: string[], mask: Mask): Promise<string[]> {
  const holding: string[] = [];
  for (const folder of folders)
    holding.push(...(await thoseHolding(await filesUnder(folder), mask)));
  return holding;
}

async function placesOf({ store }: Caller): Promise<{ copies: Copy[]; folders: string[] }> {
  const copies = new Map<string, Copy>();
  const folders: string[] = [];

  await store.readRows(async (db) => {
    for (const sending of await db.sending.findMany({ where: { position: 0 } })) {
      const { copy } = await factsOf(db, sending);
      if (!copy) continue;

      const { batch } = sending;
      const aside = asideFor(copy, batch);
      copies.set(copy.home, copy);
      folders.push(
        keptFor(copy, batch),
        keptFor(copy, `${batch}-replaced`),
        aside,
        outsideOf(aside),
      );
    }
  });
  return { copies: [...copies.values()], folders };
}

/** Its diff would be from the masked checkpoint to the real file, and so bring the words back. */
async function requireNoOpenSending({ store }: Caller): Promise<void> {
  const open = await store.read((db) =>
    db.sending.findFirst({ where: { outcome: null, checkpointEventId: { not: null } } }),
  );
  if (!open) return;

  throw new LedgerError(
    'busy',
    `The words are in a checkpoint, and implementation ${open.number} is still open.`,
    'Nothing was changed. Mark it as sent, or abandon it, first.',
  );
}
