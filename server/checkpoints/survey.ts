import fs from 'node:fs';
import path from 'node:path';
import type { Project } from '@/server/config/project';
import type { ErrorCode } from '@/server/errors';
import { checkpointLimits } from './limits';
import { asLedgerError, storeOf } from './storage/layout';
import { requireRoom } from './storage/room';
import { recalling } from './storage/stat-cache';
import type { SkipReason } from './tree/entries';
import { isDirty } from './tree/git';
import { pace } from './tree/pace';
import { isFile } from './tree/read-entry';
import { walk, type Tree } from './tree/walk';
import { requireApartFromStore, resolveWorkdir } from './tree/workdir';

const EXAMPLE_COUNT = 10;

interface Unprotected {
  /** A folder counts once, whatever it holds. */
  count: number;
  examples: string[];
}

interface Protected {
  canCheckpoint: true;
  fileCount: number;
  bytes: number;
  /** Whether git sees uncommitted work in the folder. Null without git or a repository. */
  dirty: boolean | null;
  ignored: Unprotected;
  oversized: Unprotected;
  /** Includes sockets, pipes and devices. */
  unreadable: Unprotected;
}

/** The parts of the error that `takeCheckpoint` would throw. */
interface Refused {
  canCheckpoint: false;
  code: ErrorCode;
  reason: string;
  fix: string;
}

export type Protection = Protected | Refused;

/**
 * What a checkpoint of `workdir` would cover and miss, or why none can be taken. Show it before a
 * run. It writes nothing and does not throw.
 */
export async function surveyProtection(project: Project, workdir: string): Promise<Protection> {
  try {
    return await survey(project, resolveWorkdir(workdir));
  } catch (error) {
    const { code, message, fix } = asLedgerError(error, `${workdir} cannot be read`);
    return { canCheckpoint: false, code, reason: message, fix };
  }
}

async function survey(project: Project, workdir: string): Promise<Protected> {
  requireApartFromStore(project, workdir);
  const store = storeOf(project);
  const tree = await walk(workdir, checkpointLimits.paths, undefined, recalling(store, workdir));
  requireRoom(store, tree);
  await skipUnreadableFiles(workdir, tree);

  return {
    canCheckpoint: true,
    fileCount: tree.totals.files,
    bytes: tree.totals.bytes,
    dirty: await isDirty(workdir),
    ignored: skippedFor(tree, ['ignored']),
    oversized: skippedFor(tree, ['oversized']),
    unreadable: skippedFor(tree, ['unreadable', 'special']),
  };
}

async function skipUnreadableFiles(
  workdir: string,
  { files, others, totals }: Tree,
): Promise<void> {
  for (const [file, stats] of files) {
    await pace();
    try {
      if (isFile(stats)) fs.accessSync(path.join(workdir, file), fs.constants.R_OK);
    } catch {
      totals.files -= 1;
      totals.bytes -= stats.size;
      others.set(file, { kind: 'skipped', reason: 'unreadable' });
    }
  }
}

function skippedFor(tree: Tree, reasons: SkipReason[]): Unprotected {
  const paths = [...tree.others]
    .filter(([, entry]) => entry.kind === 'skipped' && reasons.includes(entry.reason))
    .map(([file]) => file);
  return { count: paths.length, examples: paths.sort().slice(0, EXAMPLE_COUNT) };
}
