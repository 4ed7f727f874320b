import { existsSync, realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import { LedgerError } from '@/server/errors';
import { isFolder } from '@/server/folders';
import { projectAt, type Project } from './project';

/** The project that a folder belongs to, also when it lies in a linked git worktree. */
export async function findProject(startFolder: string): Promise<Project | null> {
  if (!isFolder(startFolder)) {
    throw new LedgerError(
      'invalid_input',
      `${path.resolve(startFolder)} is not a folder.`,
      "Give the path of the project's folder, or of any folder in it.",
    );
  }

  const folders = withAncestors(realpathSync(startFolder));
  for (const [index, folder] of folders.entries()) {
    const project =
      projectIn(folder) ?? (await projectInMainWorktree(folder, folders.slice(0, index + 1)));
    if (project) return project;
  }
  return null;
}

function withAncestors(folder: string): string[] {
  const parent = path.dirname(folder);
  return parent === folder ? [folder] : [folder, ...withAncestors(parent)];
}

/** `git clean -fdx` removes the ledger's folder; its backups show that there was one. */
function projectIn(folder: string): Project | null {
  if (!existsSync(folder)) return null;

  const project = projectAt(folder);
  const signs = [project.ledgerFolder, path.join(project.trustFolder, 'backups')];
  return signs.some((sign) => existsSync(sign)) ? project : null;
}

/** If `top` is the top of a linked worktree, looks at the same `folders` in the main one. */
async function projectInMainWorktree(top: string, folders: string[]): Promise<Project | null> {
  const dotGit = path.join(top, '.git');
  if (!existsSync(dotGit) || !statSync(dotGit).isFile()) return null;

  // Loaded late, because every command starts here and few need it.
  const { execa } = await import('execa');
  const listing = await execa('git', ['worktree', 'list', '--porcelain'], {
    cwd: top,
    reject: false,
  });
  const main = listing.failed ? undefined : /^worktree (.+)$/m.exec(listing.stdout)?.[1];
  if (!main) return null;

  const twins = folders.map((folder) => path.join(main, path.relative(top, folder)));
  return twins.map(projectIn).find((project) => project !== null) ?? null;
}
