import fs from 'node:fs';
import path from 'node:path';
import { asLedgerError, writeJsonDurably } from '@/server/checkpoints/storage/layout';
import { requireFreeSpace } from '@/server/checkpoints/storage/room';
import { readCopyRecord, recordFileIn, type CopyRecord } from '@/server/config/copy-record';
import type { Project } from '@/server/config/project';
import { formatBytes } from '@/server/wording';
import { removeEntry } from './entries';
import { asideFor, outsideOf, workdirIn, type Copy } from './layout';
import { mirror } from './mirror';
import { excluding, sizeOf, type Excludes, type Size } from './originals';
import { carryOuterInstructions } from './outer-instructions';
import type { Linked } from './outside';
import { giveOwnGit } from './own-git';

interface Preparing {
  excludes: string[];
  /** For a copy that leaves out more than patterns can say. */
  leavesOut?: Excludes;
  signal: AbortSignal;
  /** One line on how far it is. */
  onProgress: (line: string) => void;
}

/** A copy as it was made for one run. */
export interface PreparedCopy extends Copy {
  /** By the file system's clock. */
  mirroredAt: number;
  excludes?: string[];
  linked?: Linked[];
}

/** How much the next run has to copy in full. Null if it only has to bring the copy up to date. */
export async function firstCopySize(
  copy: Copy,
  excludes: string[],
  leavesOut = excluding(excludes),
): Promise<Size | null> {
  return fs.existsSync(copy.tree) && readCopyRecord(copy.home) ? null : sizeOf(copy.top, leavesOut);
}

/** Makes the private copy the same as the person's tree. The caller holds the folder. */
export async function prepareCopy(
  project: Project,
  copy: Copy,
  { excludes, leavesOut = excluding(excludes), signal, onProgress }: Preparing,
): Promise<PreparedCopy> {
  try {
    fs.mkdirSync(copy.home, { recursive: true, mode: 0o700 });
    setAsideUnsavedWork(copy);

    const size = await firstCopySize(copy, excludes, leavesOut);
    if (size) await startAfresh(copy, size);
    onProgress(
      size
        ? `Making the private copy: ${formatBytes(size.bytes)}`
        : 'Bringing the private copy up to date',
    );

    const from = clockOf(copy);
    const { repositories, linked } = await mirror(copy, {
      excludes: leavesOut,
      last: readCopyRecord(copy.home)?.mirrored ?? null,
      signal,
      onFile: size ? counting(size, onProgress) : () => undefined,
    });
    for (const folder of repositories)
      await giveOwnGit(path.join(copy.top, folder), path.join(copy.tree, folder));
    carryOuterInstructions(copy);

    const mirrored = { from, to: clockOf(copy) };
    saveRecord(copy, {
      project: project.root,
      workdir: workdirIn(copy),
      mirrored,
      occupant: null,
    });
    return { ...copy, mirroredAt: from, excludes, linked };
  } catch (error) {
    signal.throwIfAborted();
    throw asLedgerError(error, `No private copy could be made of ${copy.top}`);
  }
}

/** Until it is vacated, no later run writes over what `run` has left in the copy. */
export function occupy(copy: Copy, run: string): void {
  const record = readCopyRecord(copy.home);
  if (record) saveRecord(copy, { ...record, occupant: run });
}

export async function vacate(copy: Copy, run: string): Promise<void> {
  const record = readCopyRecord(copy.home);
  if (record?.occupant === run) saveRecord(copy, { ...record, occupant: null });
  await removeTree(asideFor(copy, run));
}

/** The tree that holds what a run did. Null if that has been saved already, or removed. */
export function treeOf(copy: Copy, run: string): string | null {
  const aside = asideFor(copy, run);
  if (fs.existsSync(aside)) return aside;
  return readCopyRecord(copy.home)?.occupant === run ? copy.tree : null;
}

/** The caller holds the folder. Results that have been saved stay. */
export async function removeCopy(copy: Copy): Promise<void> {
  setAsideUnsavedWork(copy);
  fs.rmSync(recordFileIn(copy.home), { force: true });
  await removeTree(copy.tree);
}

/** A copy is named for its original's path, so after a move no run will use it again. */
export async function removeIfLeftBehind(copy: Copy): Promise<void> {
  const record = readCopyRecord(copy.home);
  if (record && !fs.existsSync(record.project) && !record.occupant) await removeCopy(copy);
}

async function removeTree(tree: string): Promise<void> {
  await removeEntry(outsideOf(tree));
  await removeEntry(tree);
}

/** Its process has died, and its ledger, which may be another, has not been opened since. */
function setAsideUnsavedWork(copy: Copy): void {
  const occupant = readCopyRecord(copy.home)?.occupant;
  if (!occupant) return;

  const aside = asideFor(copy, occupant);
  fs.mkdirSync(path.dirname(aside), { recursive: true });
  for (const [from, to] of [
    [copy.tree, aside],
    [outsideOf(copy.tree), outsideOf(aside)],
  ] as const) {
    if (fs.existsSync(from) && !fs.existsSync(to)) fs.renameSync(from, to);
  }
  fs.rmSync(recordFileIn(copy.home));
}

async function startAfresh(copy: Copy, { bytes }: Size): Promise<void> {
  await removeCopy(copy);
  requireFreeSpace('The private copy', copy.home, bytes);
}

function counting({ files, bytes }: Size, onProgress: Preparing['onProgress']): () => void {
  let done = 0;
  return () => {
    if (++done % 500 > 0) return;
    const percent = Math.min(99, Math.floor((100 * done) / files));
    onProgress(`Making the private copy: ${percent}% of ${formatBytes(bytes)}`);
  };
}

/** The time that a file written now would get, which lags behind `Date.now()`. */
function clockOf({ home }: Copy): number {
  const file = path.join(home, 'clock');
  fs.writeFileSync(file, 'now');
  return fs.statSync(file).ctimeMs;
}

function saveRecord({ home }: Copy, record: CopyRecord): void {
  writeJsonDurably(recordFileIn(home), record);
}
