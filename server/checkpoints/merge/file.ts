import { sha256 } from '@/server/store/hashes';
import { readBlob } from '../storage/blobs';
import type { Store } from '../storage/layout';
import type { Change, ContentEntry } from '../tree/entries';
import type { Reading } from '../tree/read-entry';
import { mergeLines, type Clash } from './lines';

export type FileMerge =
  { entry: ContentEntry; content: Buffer } | { reason: string; clashes?: Clash[] };

const CANNOT = {
  binary: 'It has been changed since, and is not text.',
  large: 'It has been changed since, in too many places to merge.',
};

/** Takes a change from `after` to `before` into a file that has been changed in another way. */
export function mergeFile(
  store: Store,
  { path, before, after }: Change,
  { entry, content }: Reading,
): FileMerge {
  if (entry.kind === 'absent') return { reason: 'It has been deleted since.' };
  if (after.kind === 'absent') return { reason: 'It has been created since, with other content.' };
  if (entry.kind !== 'file' || after.kind !== 'file' || before.kind !== 'file' || !content) {
    return { reason: 'It has been changed since.' };
  }

  const mode = onlyChange(entry.mode, after.mode, before.mode);
  if (mode === undefined) return { reason: 'Its permissions have been changed since.' };

  const side = onlyChange(entry.hash, after.hash, before.hash);
  if (side === entry.hash) return { entry: { ...entry, mode }, content };

  const wanted = readBlob(store, before, path);
  const result = side
    ? { merged: wanted }
    : mergeLines(content, readBlob(store, after, path), wanted);
  if ('cannot' in result) return { reason: CANNOT[result.cannot] };
  if ('clashes' in result) return { reason: 'The same lines have been changed since.', ...result };

  const { merged } = result;
  return {
    entry: { kind: 'file', mode, size: merged.length, hash: sha256(merged) },
    content: merged,
  };
}

/** Undefined if both sides changed it, and differently. */
function onlyChange<Value>(ours: Value, base: Value, theirs: Value): Value | undefined {
  if (ours === base) return theirs;
  return theirs === base || theirs === ours ? ours : undefined;
}
