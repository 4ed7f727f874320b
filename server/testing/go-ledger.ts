// The Go program's files, for tests. Playwright tests use these too, so no vitest here.
import { mkdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { Database } from '@/server/store/sqlite/database';
import type { GoRows } from '@/server/transfer/go/tables';

export const GO_EXPORT = path.resolve(import.meta.dirname, '../transfer/fixtures/dlg-export.json');

export function goSample(): { format: number; tables: GoRows } {
  return JSON.parse(readFileSync(GO_EXPORT, 'utf8')) as { format: number; tables: GoRows };
}

const PROBLEM = 'problem_id INTEGER NOT NULL REFERENCES problems ON DELETE CASCADE';
const LINKS = `
  alternative_id INTEGER REFERENCES alternatives ON DELETE SET NULL,
  contribution_id INTEGER REFERENCES contributions ON DELETE SET NULL`;
const AUTHORED = 'author TEXT NOT NULL, created_at TEXT NOT NULL';

const COLUMNS: Record<keyof GoRows, string> = {
  problems: `parent_id INTEGER REFERENCES problems ON DELETE CASCADE, title TEXT NOT NULL,
    context TEXT NOT NULL DEFAULT '', ${AUTHORED}`,
  alternatives: `${PROBLEM}, title TEXT NOT NULL, description TEXT NOT NULL DEFAULT '', ${AUTHORED}`,
  contributions: `${PROBLEM}, kind TEXT NOT NULL, body TEXT NOT NULL, ${AUTHORED}, meta TEXT`,
  evidence: `${PROBLEM}, ${LINKS}, quote TEXT NOT NULL, source TEXT NOT NULL DEFAULT '', ${AUTHORED}`,
  disagreements: `${PROBLEM}, ${LINKS}, raised_by TEXT NOT NULL, summary TEXT NOT NULL,
    quote TEXT NOT NULL DEFAULT '', recommendation TEXT,
    recommendation_reason TEXT NOT NULL DEFAULT '', status TEXT NOT NULL DEFAULT 'open',
    resolution TEXT, resolution_note TEXT NOT NULL DEFAULT '', resolved_alternative_id INTEGER,
    created_at TEXT NOT NULL, resolved_at TEXT`,
  selections: `${PROBLEM}, alternative_id INTEGER, rationale TEXT NOT NULL, created_at TEXT NOT NULL`,
  approvals: `${PROBLEM}, selection_id INTEGER NOT NULL REFERENCES selections ON DELETE CASCADE,
    note TEXT NOT NULL DEFAULT '', created_at TEXT NOT NULL, sent_at TEXT`,
  events: `ts TEXT NOT NULL, actor TEXT NOT NULL, action TEXT NOT NULL, problem_id INTEGER,
    detail TEXT NOT NULL DEFAULT '{}'`,
};

/** The sample as a ledger.db. An `old` one has no `contributions.meta`. */
export function writeGoDatabase(file: string, { old = false } = {}): void {
  mkdirSync(path.dirname(file), { recursive: true });
  const db = new Database(file);
  const { tables } = goSample();

  db.exec(`BEGIN;
    CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL);
    INSERT INTO settings VALUES ('primary_command', '"claude -p"')`);
  for (const [table, columns] of Object.entries(COLUMNS)) {
    db.exec(`CREATE TABLE ${table} (id INTEGER PRIMARY KEY, ${columns})`);

    for (const row of tables[table as keyof GoRows]) {
      const names = Object.keys(row);
      const values = names.map((name) => `@${name}`);
      db.prepare(`INSERT INTO ${table} (${names.join()}) VALUES (${values.join()})`).run(row);
    }
  }
  if (old) db.exec('ALTER TABLE contributions DROP COLUMN meta');
  db.exec('COMMIT').close();
}
