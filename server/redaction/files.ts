import { createReadStream, statSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { spareFileOf } from '@/server/backups/catalogue';
import { trustFoldersLeftAt } from '@/server/config/known-ledgers';
import type { Project } from '@/server/config/project';
import { decoderFor } from '@/server/encoding';
import { MEBIBYTE } from '@/server/limits';
import type { Mask } from '@/server/store/masking';
import { journalFilesOf } from './journals';

/** The global settings, and the files in the ledger's and the trust folder that are not masked in place. */
export interface OwnFiles {
  /** Backups, and ledgers that were replaced. */
  copies: string[];
  /** What a backup, a restore or a redaction was writing when it was killed. */
  unfinished: string[];
  checkpoints: string[];
  others: string[];
}

const UNFINISHED = /\.(partial|unchecked|incoming)(-\w+)?$|\.sqlite\.redacting-/;
const IN_DRAFT_FOLDER = /(?<=\.sqlite\.redacting-\w+)[/\\].*$/;
const COMPANION = /\.sqlite-(wal|shm|journal)$/;

/** A copy that is still being written has been touched more lately than this. */
const ABANDONED_AFTER_MS = 5000;

/** More than a phrase takes up, however it is escaped. */
const OVERLAP = 128 * 1024;

/** Waits for a backup that is under way, which may have begun before the text was removed. */
export async function ownFiles(project: Project): Promise<OwnFiles> {
  let files = await filesOf(project);
  while (files.some(isBeingWritten)) {
    await sleep(100);
    files = await filesOf(project);
  }

  const checkpoints = path.join(project.trustFolder, 'checkpoints', path.sep);
  const journals = journalFilesOf(project);
  const sorted: OwnFiles = { copies: [], unfinished: [], checkpoints: [], others: [] };

  for (const file of files) {
    if (file.startsWith(checkpoints)) sorted.checkpoints.push(file);
    else if (UNFINISHED.test(file)) sorted.unfinished.push(file.replace(IN_DRAFT_FOLDER, ''));
    else if (file.endsWith('.sqlite')) sorted.copies.push(file);
    else if (!COMPANION.test(file) || !files.includes(file.replace(/-\w+$/, ''))) {
      sorted.others.push(file);
    }
  }
  return {
    ...sorted,
    unfinished: [...new Set(sorted.unfinished)],
    copies: sorted.copies.filter(
      (file) => file !== project.ledgerFile && file !== spareFileOf(project),
    ),
    others: [...sorted.others, project.globalConfigFile].filter((file) => !journals.includes(file)),
  };
}

/** Whether the mask would change the file's bytes, read as text. A file that has gone holds nothing. */
export async function bytesHold(file: string, mask: Mask): Promise<boolean> {
  // Closing a file frees every lock that this process holds on it, and locks are empty files.
  if (!statSync(file, { throwIfNoEntry: false })?.size) return false;

  let tail = '';
  let decoder: TextDecoder | undefined;
  try {
    for await (const chunk of createReadStream(file, { highWaterMark: MEBIBYTE })) {
      decoder ??= decoderFor(chunk as Buffer, false);
      // The edges of a chunk are not places where a text was cut short.
      const text = `\0${tail}${decoder.decode(chunk as Buffer, { stream: true })}\0`;
      if (mask(text) !== text) return true;
      tail = text.slice(-OVERLAP, -1);
    }
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
  }
  return false;
}

export async function thoseHolding(files: string[], mask: Mask): Promise<string[]> {
  const holding: string[] = [];
  for (const file of files) if (await bytesHold(file, mask)) holding.push(file);
  return holding;
}

/** This ledger may have been restored from one of them, but they may be a moved project's. */
export async function leftFoldersHolding(project: Project, mask: Mask): Promise<string[]> {
  const holding: string[] = [];
  for (const folder of trustFoldersLeftAt(project)) {
    if ((await thoseHolding(await filesUnder(folder), mask)).length > 0) holding.push(folder);
  }
  return holding;
}

async function filesOf({ ledgerFolder, trustFolder }: Project): Promise<string[]> {
  const listings = await Promise.all([ledgerFolder, trustFolder].map(filesUnder));
  return listings.flat();
}

export async function filesUnder(folder: string): Promise<string[]> {
  const entries = await readdir(folder, { withFileTypes: true }).catch((error: unknown) => {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return [];
    throw error;
  });

  const files = entries
    .filter((entry) => entry.isFile())
    .map(({ name }) => path.join(folder, name));
  const folders = entries.filter((entry) => entry.isDirectory());
  const below = await Promise.all(folders.map(({ name }) => filesUnder(path.join(folder, name))));
  return files.concat(...below);
}

function isBeingWritten(file: string): boolean {
  if (!UNFINISHED.test(file)) return false;
  // One that has gone since it was listed has another name now, which the listing lacks.
  const touchedAt = statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
  return Math.abs(Date.now() - touchedAt) < ABANDONED_AFTER_MS;
}
