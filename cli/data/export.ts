import { pipeline } from 'node:stream/promises';
import type { Project } from '@/server/config/project';
import { exportLedger, type ExportFormat } from '@/server/transfer/export';
import { visitProjectLedger } from '@/server/project-ledger';
import { print, printError } from '../output';
import { newFile, saveFile } from '../save-file';

export async function exportTo(
  project: Project,
  { out, format }: { out?: string; format: ExportFormat },
): Promise<void> {
  const file = out === undefined ? undefined : newFile(out);

  const ledger = await visitProjectLedger(project, printError);
  try {
    const pieces = await exportLedger(ledger.store, format);
    await (file ? saveFile(file, pieces) : writeOut(pieces));
    if (file) print(file);
  } finally {
    await ledger.close();
  }
}

async function writeOut(pieces: Iterable<string>): Promise<void> {
  try {
    await pipeline(pieces, process.stdout, { end: false });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EPIPE') throw error;
  }
}
