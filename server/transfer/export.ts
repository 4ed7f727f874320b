import type { Db } from '@/server/store/db';
import type { Store } from '@/server/store/store';
import { unappliedRedactions } from '@/server/store/tombstones';
import { withholding } from '@/server/sync/withhold';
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
  if (format === 'dlg') return [await exportForGo({ store })];
  return exportLog(store.file, await withholding(store, lastExamined));
}

export function exportForGo({ store }: { store: Store }): Promise<string> {
  return store.read((db) => exportGoFormat(db, store.pace));
}

/** While redacted words are held here, an event that comes later may repeat them. */
async function lastExamined(db: Db): Promise<number | undefined> {
  if ((await unappliedRedactions(db)).length === 0) return undefined;
  return (await db.event.findFirst({ orderBy: { seq: 'desc' }, select: { seq: true } }))?.seq;
}
