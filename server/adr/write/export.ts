import type { Caller } from '@/server/problems/caller';
import type { Db } from '@/server/store/db';
import type { Rows } from '@/server/store/rows';
import { requireNonePending } from '@/server/store/tombstones';
import type { Choice } from './documents';
import { adrOverview, lackingEvents, type AdrOverview } from './overview';
import type { AdrDocument } from './render';
import { writeAdrs, type AdrExportReport, type AdrSource } from './write-folder';

export function exportAdrs(
  caller: Caller,
  { folder, problemId }: { folder: string; problemId?: number },
): Promise<AdrExportReport> {
  return writeAdrs(folder, adrSourceOf(caller), problemId);
}

export function adrSourceOf({ project, store }: Pick<Caller, 'project' | 'store'>): AdrSource {
  return {
    root: project.root,
    overview: () => store.readRows(overviewOf),
    documents: (problemIds) => store.read((db) => documentsOf(db, { problemIds })),
    lacking: (heads) => store.readRows((db) => lackingEvents(db, heads)),
    pace: store.pace,
  };
}

export async function documentsOf(db: Db, chosen: Choice): Promise<AdrDocument[]> {
  // Loaded late, because an export with nothing to tell needs none of it.
  const { adrDocuments } = await import('./documents');
  await requireNonePending(db);
  return adrDocuments(db, chosen);
}

async function overviewOf(db: Rows): Promise<AdrOverview> {
  await requireNonePending(db);
  return adrOverview(db);
}
