import { existsSync, mkdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { nameForFolder, type Project } from '@/server/config/project';
import { withAncestors } from '@/server/folders';
import type { Rows } from '@/server/store/rows';
import { Moves, type Move, type Scanned } from './move';
import { mayBeRenamed } from './tracked';

/** A branch can have moved a file some time before a decision named it on another. */
const MARGIN_MS = 30 * 24 * 60 * 60 * 1000;

/** Whatever commits, stages or switches branches writes one of these. */
const SIGNS_OF_CHANGE = ['HEAD', 'logs/HEAD', 'index'];

/** Kept in the trust folder, so that each commit is read once and a hook seldom has to start git. */
interface Kept extends Scanned {
  stamp: string;
}

interface MoveScope {
  /** The files and folders that matter. Without it, all do. */
  paths?: string[];
  /** Of the changes that are not staged, it notices only that one of `paths` is a file's new name. */
  quick?: boolean;
}

/** Null while no decision governs any code. */
export async function firstGovernedAt(db: Rows): Promise<string | null> {
  return (await db.governedPath.findFirst({ orderBy: { since: 'asc' } }))?.since ?? null;
}

/** How code has moved in `folder` since `firstGovernedAt`. Outside git, not at all. */
export async function movesSince(
  project: Project,
  folder: string,
  first: string | null,
  { paths, quick = false }: MoveScope = {},
): Promise<Moves> {
  const since = new Date(Date.parse(first ?? '') - MARGIN_MS || 0).toISOString();
  const known = first && (await scanned(project, folder, since, quick));
  if (!known) return new Moves(folder, []);

  const recent: Move[] =
    quick && paths && !mayBeRenamed(folder, known.tracked, paths)
      ? known.staged
      : await (await import('./scan')).uncommittedMoves(folder, paths);
  return new Moves(folder, [...known.committed, ...recent]);
}

async function scanned(
  { trustFolder }: Project,
  folder: string,
  since: string,
  trustsStamp: boolean,
): Promise<Scanned | null> {
  const file = path.join(trustFolder, 'moves', `${nameForFolder(folder)}.json`);
  const known = readKept(file, since);
  if (trustsStamp && known && known.stamp === stampOf(known.gitFolder)) return known;
  if (!isInRepository(folder)) return null;

  const { gitFolderOf, scan } = await import('./scan');
  const gitFolder = await gitFolderOf(folder);
  if (!gitFolder) return null;

  // Taken first, so that a change during the scan is noticed next time.
  const stamp = stampOf(gitFolder);
  const fresh = await scan(folder, { gitFolder, since }, known);
  if (existsSync(trustFolder)) keep(file, { ...fresh, stamp });
  return fresh;
}

function isInRepository(folder: string): boolean {
  return withAncestors(folder).some((each) => existsSync(path.join(each, '.git')));
}

function stampOf(gitFolder: string): string {
  return SIGNS_OF_CHANGE.map((name) => {
    const stats = statSync(path.join(gitFolder, name), { throwIfNoEntry: false });
    return [stats?.ino, stats?.size, stats?.mtimeMs];
  }).join();
}

function readKept(file: string, since: string): Kept | null {
  try {
    const known = JSON.parse(readFileSync(file, 'utf8')) as Kept;
    return known.since <= since ? known : null;
  } catch {
    return null;
  }
}

function keep(file: string, kept: Kept): void {
  try {
    mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
    writeFileSync(`${file}.${process.pid}`, JSON.stringify(kept), { mode: 0o600 });
    renameSync(`${file}.${process.pid}`, file);
  } catch {
    // In a sandbox the history is merely read again.
  }
}
