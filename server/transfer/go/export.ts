import { loadDossier } from '@/server/debate/dossier';
import type { Db } from '@/server/store/db';
import type { Pace } from '@/server/store/pace';
import { requireNonePending } from '@/server/store/tombstones';
import { alphabetical, jsonLine, unicodeEscape } from '../json-line';
import { goRowsOf } from './rows/problem-rows';
import { byId } from './rows/source';
import { emptyGoRows, GO_TABLES, goTime } from './tables';

/** The live problems in the Go program's format 1: one line of JSON. */
export async function exportGoFormat(db: Db, pace?: Pace): Promise<string> {
  await requireNonePending(db);

  const all: Record<string, { id: number }[]> = emptyGoRows();
  const live = await db.problem.findMany({
    where: { deletedWith: null },
    orderBy: { number: 'asc' },
    select: { number: true },
  });

  for (const [done, { number }] of live.entries()) {
    await pace?.step('Exporting the problems', done, live.length);
    const rows = await goRowsOf(db, await loadDossier(db, number));
    for (const table of GO_TABLES) for (const row of rows[table]) all[table]?.push(row);
  }
  all.events?.forEach((event, index) => (event.id = index + 1));

  const tables = GO_TABLES.toSorted().map((name) => [
    name,
    byId(all[name] ?? []).map(alphabetical),
  ]);
  const file = {
    format: 1,
    exported_at: goTime(new Date().toISOString()),
    tables: Object.fromEntries(tables) as object,
  };
  return jsonLine(file).replaceAll(/[<>&]/g, unicodeEscape);
}
