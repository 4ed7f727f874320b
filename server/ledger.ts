import path from 'node:path';
import type { Project } from './config/project';
import { Store } from './store/store';

export interface Ledger {
  project: Project;
  store: Store;
  close: () => Promise<void>;
}

/** Opens a project's ledger, creating the file if there is none. */
export async function openLedger(project: Project): Promise<Ledger> {
  const backupFolder = path.join(project.trustFolder, 'backups');
  const store = await Store.open(project.ledgerFile, backupFolder, []);
  return { project, store, close: () => store.close() };
}
