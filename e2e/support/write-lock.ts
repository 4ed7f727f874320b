import { Database } from '@/server/store/sqlite/database';
import type { Sandbox } from './sandbox';

/** Keeps any long write under way until the returned function is called. */
export function holdWriteLock(sandbox: Sandbox) {
  const other = new Database(sandbox.project.ledgerFile, { timeout: 30_000 });
  other.exec('BEGIN IMMEDIATE');
  return () => void other.close();
}
