import type { Store } from '@/server/store/store';
import { exportGoFormat } from './go/export';
import { exportLog } from './log/export';

/** `log` is our own, and loses nothing. `dlg` is the Go program's format 1. */
export const EXPORT_FORMATS = {
  log: { fileName: 'ledger.jsonl', contentType: 'application/jsonl' },
  dlg: { fileName: 'ledger.json', contentType: 'application/json' },
};

export type ExportFormat = keyof typeof EXPORT_FORMATS;

/** The export's text, in pieces. */
export async function exportLedger(store: Store, format: ExportFormat): Promise<Iterable<string>> {
  return format === 'log' ? exportLog(store.file) : [await store.read(exportGoFormat)];
}
