import { access, constants, mkdir } from 'node:fs/promises';
import path from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { LedgerError, messageOf } from '@/server/errors';
import { withFileLock } from '@/server/store/file-lock';
import { describeChange } from './describe-change';
import { requireOutsideRunAt } from './inside-run';
import { UNKNOWN_AUTHOR, writeJournal, type Author } from './journal';
import { malformed, readStored, type LayerFile } from './layer-file';
import { describeIssues, globalLayerSchema, layerSchema, type Layer } from './schema';

export function readLayer(file: LayerFile): Layer {
  return checkStored(file, readStored(file));
}

/**
 * Stores the keys that `change` returns and leaves the rest of the file alone; null removes a key.
 * `change` runs under the file's lock, so what it builds on cannot be outdated by another writer.
 */
export async function updateLayer(
  file: LayerFile,
  change: (layer: Layer) => Layer,
  by: Author = UNKNOWN_AUTHOR,
): Promise<void> {
  requireMayChange(file);

  await whileLocked(file, async () => {
    const stored = readStored(file);
    const before = checkStored(file, stored);
    const changes = checkChanges(change(before));

    const updated: Record<string, unknown> = { ...(stored as object), ...changes };
    for (const [key, value] of Object.entries(changes)) {
      if (value === null) delete updated[key];
    }

    const text = `${JSON.stringify(updated, null, 2)}\n`;
    await writeFileAtomic(file.path, text, { mode: 0o600 });
    await writeJournal(path.dirname(file.path), by, describeChange(before, changes));
  });
}

/** A project's file may be new, in the folder of settings that are not. */
export function requireMayChange({ scope, path: file }: LayerFile): void {
  const configFolder = path.resolve(file, scope === 'global' ? '..' : '../../..');
  requireOutsideRunAt([file, `${file}-lock`, path.dirname(file), configFolder]);
}

export function checkChanges(changes: object): Layer {
  const given = Object.entries(changes).filter(([, value]) => value !== undefined);
  const result = layerSchema.safeParse(Object.fromEntries(given));
  if (result.success) return result.data;

  throw new LedgerError(
    'invalid_input',
    `Not a valid setting: ${describeIssues(result.error)}.`,
    'Correct the value and try again. Nothing was changed.',
  );
}

function checkStored(file: LayerFile, stored: unknown): Layer {
  const schema = file.scope === 'global' ? globalLayerSchema : layerSchema;
  // Every command reads these once, and zod would first compile a parser for them.
  const result = schema.safeParse(stored, { jitless: true });
  if (!result.success) throw malformed(file, describeIssues(result.error));
  return result.data;
}

async function whileLocked(file: LayerFile, write: () => Promise<void>): Promise<void> {
  const folder = path.dirname(file.path);
  try {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    // SQLite would not say why it cannot make the lock.
    await access(folder, constants.W_OK);
    await withFileLock(`${file.path}-lock`, 'change to the settings', write);
  } catch (error) {
    throw error instanceof LedgerError ? error : unwritable(file, error);
  }
}

function unwritable(file: LayerFile, cause: unknown): LedgerError {
  return new LedgerError(
    'storage_failed',
    `The settings in ${file.path} could not be saved: ${messageOf(cause)}.`,
    'Make that folder writable, or point DLG_CONFIG at a file in one that is.',
    { cause },
  );
}
