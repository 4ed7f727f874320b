import type { Project } from '@/server/config/project';
import { CONNECTION_PRAGMAS } from '@/server/store/pragmas';
import { copyLedgerFile, sealCopy } from '@/server/store/copy';
import { Database } from '@/server/store/sqlite/database';
import { explainStorageError } from '@/server/store/storage-errors';
import { reading } from '@/server/store/tips';
import { isSpare, listBackups } from './catalogue';
import { isSound } from './soundness';
import { takeLogOfSpare } from './spare-rows';

/**
 * Writes a ledger with the log of `spare`. What is no part of a log, such as refused requests,
 * comes from the newest backup of the same ledger.
 */
export async function ledgerFromSpare(project: Project, spare: string, to: string): Promise<void> {
  const base = listBackups(project)
    .map(({ file }) => file)
    .find((file) => !isSpare(file) && isSound(file) && kindOf(file) === kindOf(spare));

  await copyLedgerFile(base ?? spare, to);
  sealCopy(to);
  if (!base) return;

  const db = new Database(to, { fileMustExist: true });
  try {
    db.exec(CONNECTION_PRAGMAS);
    db.attach(spare, 'spare');
    db.transaction(() => takeLogOfSpare(db));
  } catch (error) {
    throw explainStorageError(error, project.ledgerFile);
  } finally {
    db.close();
  }
}

/** Which ledger it is a copy of, and in which format. */
function kindOf(file: string): unknown {
  const sql = "SELECT id || ' ' || user_version FROM Identity, pragma_user_version";
  return reading(file, (db) => db.prepare(sql).pluck().get());
}
