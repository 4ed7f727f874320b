import { randomUUID } from 'node:crypto';
import { rename, rm, writeFile } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import type { Project } from '@/server/config/project';
import { LedgerError, messageOf } from '@/server/errors';
import { exportLedger, type ExportFormat } from '@/server/interop/export';
import { visitProjectLedger } from '@/server/project-ledger';
import { newFile } from '../backups/backup';
import { print, printError } from '../output';

export async function exportTo(
  project: Project,
  { out, format }: { out?: string; format: ExportFormat },
): Promise<void> {
  const file = out === undefined ? undefined : newFile(out);

  const ledger = await visitProjectLedger(project, printError);
  try {
    const pieces = await exportLedger(ledger.store, format);
    await (file ? save(file, pieces) : writeOut(pieces));
  } finally {
    await ledger.close();
  }
}

/** The file appears whole or not at all. */
async function save(file: string, pieces: Iterable<string>): Promise<void> {
  const partial = `${file}.${randomUUID()}.partial`;
  try {
    await writeFile(partial, pieces, { mode: 0o600 });
    await rename(partial, file);
  } catch (error) {
    await rm(partial, { force: true });
    throw new LedgerError(
      'storage_failed',
      `${file} could not be written: ${messageOf(error)}.`,
      'Give --out a file in a folder that exists and has room.',
    );
  }
  print(file);
}

async function writeOut(pieces: Iterable<string>): Promise<void> {
  try {
    await pipeline(pieces, process.stdout, { end: false });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EPIPE') throw error;
  }
}
