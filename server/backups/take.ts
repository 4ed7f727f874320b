import { statSync } from 'node:fs';
import { mkdir, readdir, rename, rm } from 'node:fs/promises';
import path from 'node:path';
import type { Project } from '@/server/config/project';
import { LedgerError, messageOf } from '@/server/errors';
import { copyLedgerFile } from '@/server/store/copy';
import { checkLedgerFile } from '@/server/store/health';
import { backupFileFor, backupFolderOf, listBackups, type BackupReason } from './catalogue';
import { describeFault } from './condition';
import { expiredBackups } from './rotation';

export interface SavedCopy {
  file: string;
  events: number;
}

const ABANDONED_AFTER_MS = 60 * 60 * 1000;

type Copy = (to: string) => Promise<unknown>;

/** Adds a backup to the project's own, and removes those that rotation no longer keeps. */
export async function takeBackup(
  project: Project,
  reason: BackupReason,
  copy?: Copy,
): Promise<SavedCopy> {
  const saved = await saveCopy(project, backupFileFor(project, reason), copy);

  for (const { file } of expiredBackups(listBackups(project))) {
    // After the clock was set back, the latest backup looks like an old one.
    if (file !== saved.file) await rm(file, { force: true });
  }
  await removeAbandonedCopies(backupFolderOf(project));
  return saved;
}

/** The copy gets its name only once it is found sound, so damage never rotates good backups out. */
export async function saveCopy(
  project: Project,
  file: string,
  copy: Copy = (to) => copyLedgerFile(project.ledgerFile, to),
): Promise<SavedCopy> {
  const unchecked = `${file}.${process.pid}.unchecked`;

  try {
    await mkdir(path.dirname(file), { recursive: true, mode: 0o700 });
    await copy(unchecked);

    const health = checkLedgerFile(unchecked);
    if (health.state !== 'healthy') throw new Error(`the copy ${describeFault(health)}`);

    await rename(unchecked, file);
    return { file, events: health.events };
  } catch (error) {
    await rm(unchecked, { force: true }).catch(() => undefined);
    throw new LedgerError(
      'storage_failed',
      `The ledger could not be backed up: ${messageOf(error)}.`,
      `Check that ${path.dirname(file)} is writable and that its disk has room.`,
      { cause: error },
    );
  }
}

/** A process that is killed during a backup leaves its unfinished copy behind. */
async function removeAbandonedCopies(folder: string): Promise<void> {
  const unfinished = (await readdir(folder)).filter((name) => name.includes('.unchecked'));

  for (const file of unfinished.map((name) => path.join(folder, name))) {
    const writtenAt = statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (Date.now() - writtenAt > ABANDONED_AFTER_MS) await rm(file, { force: true });
  }
}
