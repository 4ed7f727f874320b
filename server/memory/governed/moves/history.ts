import { existsSync } from 'node:fs';
import path from 'node:path';
import type { Project } from '@/server/config/project';
import { withAncestors } from '@/server/folders';
import type { Rows } from '@/server/store/rows';
import { folderMovesIn } from './folders';
import { Kept, stampOfHead, stampOfIndex, type History } from './kept';
import { Moves, type Move } from './move';
import type { Scanner } from './scan';
import { isUntouched, mayBeRenamed } from './tracked';

/** A branch can have moved a file some time before a decision named it on another. */
const MARGIN_MS = 30 * 24 * 60 * 60 * 1000;

/** After a budget has run out, so that a large repository does not hold up every tool call. */
const PAUSE_MS = 30_000;

export interface MoveScope {
  /** The files and folders that matter. Without it, all do. */
  paths?: string[];
  /** Of the changes that are not staged, it notices only that one of `paths` is a file's new name. */
  quick?: boolean;
  /** How long git may take. The answer then has the moves found so far, and a later call goes on. */
  budgetMs?: number;
}

interface Search extends MoveScope {
  folder: string;
  kept: Kept;
  /** Null during a pause. */
  scanner: () => Promise<Scanner | null>;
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
  scope: MoveScope = {},
): Promise<Moves> {
  if (!first || !isInRepository(folder)) return new Moves(folder, []);

  const kept = new Kept(project, folder);
  let started: Scanner | undefined;
  const scanner = async (): Promise<Scanner | null> => {
    if (scope.budgetMs !== undefined && Date.now() < (kept.get('pause') ?? 0)) return null;
    return (started ??= new (await import('./scan')).Scanner(folder, scope.budgetMs));
  };
  const search = { ...scope, folder, kept, scanner };

  const since = new Date(Date.parse(first) - MARGIN_MS || 0).toISOString();
  const history = await historySince(since, search);
  const recent = history ? await uncommitted(history, search) : [];
  if (started?.isOutOfTime()) kept.set('pause', Date.now() + PAUSE_MS);

  const committed = history?.commits.flatMap(({ moves }) => moves) ?? [];
  return new Moves(folder, [...committed, ...recent, ...folderMovesIn(recent)]);
}

async function historySince(
  since: string,
  { kept, scanner, paths, budgetMs }: Search,
): Promise<History | null> {
  const stored = kept.get('history');
  const known = stored && stored.since <= since ? stored : null;
  // A commit can fail for good, as in a partial clone, so a hook tries again only when HEAD moves.
  const isRead = known?.commits.every(
    ({ unread, failed }) => !unread || (failed && budgetMs !== undefined),
  );
  if (paths && known && isRead && known.stamp === stampOfHead(known.gitFolder)) return known;

  const fresh = await (await scanner())?.history(since, known);
  if (fresh) kept.set('history', fresh);
  return fresh ?? known;
}

async function uncommitted(
  { gitFolder }: History,
  { folder, kept, scanner, paths, quick }: Search,
): Promise<Move[]> {
  if (!paths) return (await (await scanner())?.uncommitted()) ?? [];

  let look = kept.get('look');
  if (look && paths.every(isUntouched.bind(null, folder, look))) return look.staged;

  const stamp = stampOfHead(gitFolder) + stampOfIndex(gitFolder);
  let listing = quick ? kept.read('tracked') : null;
  if (look?.stamp !== stamp) {
    const fresh = await (await scanner())?.look(stamp);
    listing = fresh ? Buffer.from(fresh.listing) : null;
    if (fresh) {
      kept.write('tracked', fresh.listing);
      kept.set('look', (look = fresh.look));
    }
  }

  if (quick && look && listing && !mayBeRenamed(folder, look, listing, paths)) return look.staged;
  return (await (await scanner())?.uncommitted(paths)) ?? look?.staged ?? [];
}

function isInRepository(folder: string): boolean {
  return withAncestors(folder).some((each) => existsSync(path.join(each, '.git')));
}
