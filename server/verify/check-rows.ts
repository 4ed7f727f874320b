import canonicalize from 'canonicalize';
import type { Connection } from '@/server/store/connection';
import type { Snapshot } from '@/server/store/generated/client';
import type { Checked } from './result';

type Row = Record<string, unknown>;

/** A key that SQLite hands out in order of writing, which a refold need not repeat. */
const ARBITRARY_COLUMN = 'rowKey';

/** The first row that is extra, missing or different. It names rows and columns, and quotes no text. */
export function faultOfTable(scratch: Connection, table: string, checked: Checked): string | null {
  const columns = scratch
    .prepare<{ name: string; pk: number }>(`SELECT name, pk FROM pragma_table_info(?, 'main')`)
    .all(table)
    .filter(({ name }) => name !== ARBITRARY_COLUMN);
  const names = columns.map(({ name }) => name);
  const list = names.map((name) => `"${name}"`).join();

  const odd = scratch
    .prepare<Row & { surplus: number }>(
      `SELECT ${list}, sum(surplus) AS surplus FROM (
         SELECT ${list}, 1 AS surplus FROM ledger."${table}"
         UNION ALL SELECT ${list}, -1 FROM main."${table}"
       ) GROUP BY ${list} HAVING sum(surplus) <> 0 LIMIT 1`,
    )
    .get();
  if (!odd) {
    checked.rows +=
      scratch.prepare<number>(`SELECT count(*) FROM main."${table}"`).pluck().get() ?? 0;
    return null;
  }

  const primary = columns.filter(({ pk }) => pk > 0).map(({ name }) => name);
  const key = primary.length > 0 ? primary : names.slice(0, 3);
  const row = `The row ${key.map((name) => String(odd[name]).slice(0, 80)).join(' ')} of ${table}`;

  const counterpart = scratch
    .prepare<Row>(
      `SELECT ${list} FROM ${odd.surplus > 0 ? 'main' : 'ledger'}."${table}"
       WHERE ${key.map((name) => `"${name}" IS ?`).join(' AND ')}`,
    )
    .get(key.map((name) => odd[name]));
  const differing = counterpart ? names.filter((name) => counterpart[name] !== odd[name]) : [];

  if (differing.length > 0) return `${row} differs from the log in: ${differing.join(', ')}.`;
  return odd.surplus > 0 ? `${row} does not follow from the log.` : `${row} is missing.`;
}

/**
 * Takes over the snapshots that differ harmlessly. One of another version is never read, and the
 * order of a state's keys can depend on whether it was saved and loaded on the way.
 */
export function forgiveSnapshots(scratch: Connection): void {
  const differing = scratch.prepare<Snapshot & { freshVersion: number; freshJson: string }>(
    `SELECT kept.*, fresh.version AS freshVersion, fresh.json AS freshJson
     FROM ledger.Snapshot kept JOIN main.Snapshot fresh USING (stream, chart)
     WHERE kept.version <> fresh.version OR (kept.json <> fresh.json AND json_valid(kept.json))`,
  );
  const adopt = scratch.prepare(
    'UPDATE main.Snapshot SET version = ?, json = ? WHERE stream = ? AND chart = ?',
  );

  for (const { stream, chart, version, json, freshVersion, freshJson } of differing.iterate()) {
    if (version !== freshVersion || canonical(json) === canonical(freshJson)) {
      adopt.run(version, json, stream, chart);
    }
  }
}

function canonical(json: string): string | undefined {
  return canonicalize(JSON.parse(json));
}
