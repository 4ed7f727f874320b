import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { exportLedger, type ExportFormat } from '@/server/transfer/export';
import type { ImportReport } from '@/server/transfer/report';
import { tempFolder } from './folders';
import type { TestLedger } from './ledger';

export async function exported(
  { store }: TestLedger,
  format: ExportFormat = 'log',
): Promise<string> {
  return [...(await exportLedger(store, format))].join('');
}

export function importText(
  { person }: TestLedger,
  text: string | Buffer,
  dryRun = false,
): Promise<ImportReport> {
  const file = path.join(tempFolder(), 'import');
  writeFileSync(file, text);
  return person.data.import({ file, dryRun });
}

/** Exports one ledger, and imports that into the other. */
export async function transfer(
  from: TestLedger,
  to: TestLedger,
  format: ExportFormat = 'log',
): Promise<ImportReport> {
  return importText(to, await exported(from, format));
}
