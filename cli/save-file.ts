import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { rename, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { LedgerError, messageOf } from '@/server/errors';
import { isFolder } from '@/server/folders';
import { resolveTypedPath } from './context';

/** The path given with `--out`, which must be free and in a folder that exists. */
export function newFile(typed: string): string {
  const file = resolveTypedPath(typed);
  const fix = 'Give --out the name of a new file, in a folder that exists.';

  if (existsSync(file)) throw new LedgerError('invalid_input', `${file} already exists.`, fix);
  if (isFolder(path.dirname(file))) return file;
  throw new LedgerError('invalid_input', `There is no folder ${path.dirname(file)}.`, fix);
}

/** The file appears whole or not at all. */
export async function saveFile(
  file: string,
  pieces: Iterable<string> | AsyncIterable<string>,
): Promise<void> {
  const partial = `${file}.${randomUUID()}.partial`;
  try {
    await writeFile(partial, pieces, { mode: 0o600 });
    await rename(partial, file);
  } catch (error) {
    // On a read-only disk even this fails, and would hide the cause.
    await rm(partial, { force: true }).catch(() => undefined);
    // The pieces are read as they are written, so the fault may be the ledger's.
    if (error instanceof LedgerError) throw error;
    throw new LedgerError(
      'storage_failed',
      `${file} could not be written: ${messageOf(error)}.`,
      'Give --out a file in a folder that exists and has room.',
    );
  }
}
