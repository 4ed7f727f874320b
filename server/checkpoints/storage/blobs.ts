import fs from 'node:fs';
import path from 'node:path';
import { LedgerError } from '@/server/errors';
import { sha256 } from '@/server/store/hashes';
import type { ContentEntry } from '../tree/entries';
import { flush, type Store } from './layout';

/** The size is checked because a power cut can leave a blob that was never flushed cut short. */
export function hasBlob(store: Store, hash: string, size: number): boolean {
  return fs.statSync(path.join(store.blobs, hash), { throwIfNoEntry: false })?.size === size;
}

/** The caller holds the store's lock, so one temporary name serves for all. */
export function writeBlob(store: Store, hash: string, content: Buffer, durably = false): void {
  const temporary = path.join(store.blobs, 'incoming');
  fs.writeFileSync(temporary, content, { mode: 0o600 });
  if (durably) flush(temporary);
  fs.renameSync(temporary, path.join(store.blobs, hash));
}

/** The saved content of the file named `file`, checked against its hash. */
export function readBlob(store: Store, { hash }: ContentEntry, file: string): Buffer {
  const location = path.join(store.blobs, hash);
  const content = fs.existsSync(location) ? fs.readFileSync(location) : undefined;
  if (content && sha256(content) === hash) return content;

  throw new LedgerError(
    'storage_failed',
    `The saved copy of ${JSON.stringify(file)} is ${content ? 'damaged' : 'missing'} in ${store.blobs}.`,
    'Restore that file from version control or a backup.',
  );
}
