import { requireNotLost } from './backups/condition';
import { ensureIgnoreFile } from './backups/ignore-file';
import { BackupKeeper } from './backups/keeper';
import type { Project } from './config/project';
import { openLedger, type Ledger } from './ledger';

export interface ProjectLedger extends Ledger {
  /** Resolves if the file is removed while it is open. Stop writing, and close the ledger. */
  lost: Promise<void>;
}

/**
 * How every face opens a ledger. One is created only for a project that has never had one, never
 * in place of one that is missing or damaged, and it is backed up for as long as it is open.
 */
export async function openProjectLedger(
  project: Project,
  { onBackupError }: { onBackupError: (error: unknown) => void },
): Promise<ProjectLedger> {
  requireNotLost(project);

  const ledger = await openLedger(project);
  ensureIgnoreFile(project);

  const backups = new BackupKeeper(project, ledger.store, onBackupError);
  return {
    ...ledger,
    lost: backups.lost,
    close: () => ledger.close().finally(() => backups.stop()),
  };
}
