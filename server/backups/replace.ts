import { copyFile, mkdir, rename, rm } from 'node:fs/promises';
import path from 'node:path';
import type { Project } from '@/server/config/project';
import { shownCommand } from '@/server/config/shown-command';
import { LedgerError } from '@/server/errors';
import { copyLedgerFile } from '@/server/store/copy';
import { checkLedgerFile } from '@/server/store/health';
import { Database } from '@/server/store/sqlite/database';
import { isBusy } from '@/server/store/sqlite/error';
import { holds, tipOf } from '@/server/store/tips';
import { isSpare, listBackups, spareFileOf, timeForName, withCompanions } from './catalogue';
import { conditionOf, describeFault, eventsIn } from './condition';
import { ledgerFromSpare } from './from-spare';
import { restartHead } from './head-keeper';
import { ensureIgnoreFile } from './ignore-file';
import { isSound } from './soundness';
import { catchUpSpare } from './spare-keeper';

/** The number of events in `file`, if it can take the ledger's place. */
export function requireRestorable(project: Project, file: string): number {
  const health = checkLedgerFile(file);
  if (eventsIn(health) > 0) return eventsIn(health);

  throw new LedgerError(
    'invalid_input',
    `The backup ${file} ${describeFault(health)}.`,
    `Choose one of those listed by: ${shownCommand(project, 'restore', '--list')}`,
  );
}

/** Puts the backup `file` in the ledger's place. Returns the folder that keeps what was there. */
export async function restoreBackup(project: Project, file: string): Promise<string | undefined> {
  requireRestorable(project, file);

  // Copied first, so that a full disk stops the restore before anything has moved.
  const incoming = `${project.ledgerFile}.${process.pid}.incoming`;

  try {
    if (isSpare(file)) await ledgerFromSpare(project, file, incoming);
    else await copyLedgerFile(file, incoming);

    requireUnused(project);
    const spare = spareGoesOnWith(project, incoming) ? [] : withCompanions(spareFileOf(project));
    const keptIn = await setAside(project, [...ledgerFilesOf(project), ...spare]);
    await rename(incoming, project.ledgerFile);
    ensureIgnoreFile(project);
    await restartHead(project, 'restored');
    catchUpSpare(project);
    return keptIn;
  } finally {
    await rm(incoming, { force: true });
  }
}

function spareGoesOnWith(project: Project, ledgerFile: string): boolean {
  const spare = spareFileOf(project);
  const tip = isSound(spare) && tipOf(spare);
  return Boolean(tip && holds(ledgerFile, tip) === true);
}

/**
 * Clears the way for an empty ledger. The old backups are set aside too, where the new ledger's
 * cannot rotate them out. Returns the folder that keeps it all.
 */
export async function startAfresh(project: Project): Promise<string | undefined> {
  if (conditionOf(project).kind === 'intact') {
    throw new LedgerError(
      'refused',
      `The ledger at ${project.ledgerFile} is intact, and only a missing or damaged one is replaced.`,
      `To give it up all the same, move ${project.ledgerFolder} away and run the command again.`,
    );
  }

  requireUnused(project);
  const backups = listBackups(project).map(({ file }) => file);
  const spare = withCompanions(spareFileOf(project));
  const keptIn = await setAside(project, [...ledgerFilesOf(project), ...backups, ...spare]);
  await restartHead(project, 'replaced');
  return keptIn;
}

/** A process that has the ledger open would go on writing to the file that was replaced. */
export function requireUnused(project: Project): void {
  if (!isOpenElsewhere(project.ledgerFile)) return;

  throw new LedgerError(
    'busy',
    `The ledger at ${project.ledgerFile} is in use.`,
    'Stop the server, and any other program that has the ledger open, then try again.',
  );
}

/** Every connection to a database in WAL mode holds a shared lock, even while it is idle. */
function isOpenElsewhere(file: string): boolean {
  let db: Database | undefined;
  try {
    db = new Database(file, { fileMustExist: true, timeout: 0 });
    db.exec('PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK');
    return false;
  } catch (error) {
    return isBusy(error);
  } finally {
    db?.close();
  }
}

/** A write-ahead log that was left behind would be replayed into the next ledger. */
function ledgerFilesOf(project: Project): string[] {
  return withCompanions(project.ledgerFile);
}

async function setAside(project: Project, files: string[]): Promise<string | undefined> {
  if (files.length === 0) return undefined;

  const folder = path.join(project.trustFolder, 'replaced', timeForName());
  await mkdir(folder, { recursive: true, mode: 0o700 });

  // Not renamed, because the two folders may be on different disks.
  for (const file of files) await copyFile(file, path.join(folder, path.basename(file)));
  for (const file of files) await rm(file);
  return folder;
}
