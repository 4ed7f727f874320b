import { existsSync, readFileSync, renameSync, writeFileSync, mkdirSync } from 'node:fs';
import path from 'node:path';
import { git, runGit } from '@/server/checkpoints/tree/git';
import { nameForFolder, type Project } from '@/server/config/project';
import type { Rows } from '@/server/store/rows';
import { Moves, type Move } from './move';

/** A branch can have moved a file some time before a decision named it on another. */
const MARGIN_MS = 30 * 24 * 60 * 60 * 1000;

/** What git's history says, which is kept so that each commit is read once. */
interface Scanned {
  head: string;
  since: string;
  moves: Move[];
}

export interface MoveScope {
  /** The files and folders that matter. Without it, all do. */
  paths?: string[];
  /** Looks at uncommitted changes only if one of `paths` is new, which spares a look at every file. */
  quick?: boolean;
}

/** How code has moved in `folder` since the first decision that governs any. Outside git, not at all. */
export async function movesSinceDecisions(
  db: Rows,
  project: Project,
  folder: string,
  { paths, quick = false }: MoveScope = {},
): Promise<Moves> {
  const first = await db.governedPath.findFirst({ orderBy: { since: 'asc' } });
  const asked = quick ? (paths ?? []).filter((each) => !/[\r\n]/.test(each)) : [];
  const input = ['HEAD', ...asked.map((each) => `HEAD:./${each}`), ''].join('\n');
  const [head, ...committed] = first ? await objectsNamed(folder, input) : [];
  if (!first || !head) return new Moves(folder, []);

  const since = new Date(Math.max(0, Date.parse(first.since) - MARGIN_MS) || 0).toISOString();
  const moves = await movesUpTo(project, folder, { head, since });
  if (quick && committed.every(Boolean)) return new Moves(folder, moves);

  const { uncommittedMoves } = await import('./scan');
  return new Moves(folder, [...moves, ...(await uncommittedMoves(folder, paths))]);
}

/** The id of the object that each line names, or null. */
async function objectsNamed(folder: string, input: string): Promise<(string | null)[]> {
  const args = ['cat-file', '--batch-check=%(objectname)'];
  const lines = (await runGit(folder, args, { input }).catch(() => '')).split('\n');
  return lines.map((line) => (/^[0-9a-f]+$/.test(line) ? line : null));
}

async function movesUpTo(
  { trustFolder }: Project,
  folder: string,
  { head, since }: Omit<Scanned, 'moves'>,
): Promise<Move[]> {
  const file = path.join(trustFolder, 'moves', `${nameForFolder(folder)}.json`);
  const known = readScanned(file, since);
  if (known?.head === head) return known.moves;

  // After a rebase, or on another branch, some of the known commits are no longer in the history.
  const left = known && (await git(folder, ['rev-list', `${head}..${known.head}`, '--']));
  const isUsable = known !== null && left !== null;
  const dropped = new Set(left?.split('\n'));
  const kept = isUsable ? known.moves.filter(({ commit }) => !dropped.has(commit?.id ?? '')) : [];

  const { committedMoves } = await import('./scan');
  const revisions = [`--since=${since}`, isUsable ? `${known.head}..${head}` : head];
  const moves = [...kept, ...(await committedMoves(folder, revisions))];
  if (existsSync(trustFolder)) keep(file, { head, since, moves });
  return moves;
}

function readScanned(file: string, since: string): Scanned | null {
  try {
    const known = JSON.parse(readFileSync(file, 'utf8')) as Scanned;
    return known.since <= since ? known : null;
  } catch {
    return null;
  }
}

function keep(file: string, scanned: Scanned): void {
  try {
    mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
    writeFileSync(`${file}.${process.pid}`, JSON.stringify(scanned), { mode: 0o600 });
    renameSync(`${file}.${process.pid}`, file);
  } catch {
    // In a sandbox the history is merely read again.
  }
}
