import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import { LedgerError } from '@/server/errors';
import { isFolder, withAncestors } from '@/server/folders';
import { copyAround } from './copy-record';
import { locationIn } from './locations';
import { copiesFolderOf, knownLocations, projectAt, type Project } from './project';

/** The project that a folder belongs to, also when it lies in a linked worktree or a private copy. */
export async function findProject(
  startFolder: string,
  copiesFolder = copiesFolderOf(),
): Promise<Project | null> {
  if (!isFolder(startFolder)) {
    throw new LedgerError(
      'invalid_input',
      `${path.resolve(startFolder)} is not a folder.`,
      "Give the path of the project's folder, or of any folder in it.",
    );
  }

  const project = await projectAround(realpathSync.native(startFolder), copiesFolder);
  if (project?.moves.length && locationIn(project.trustFolder)?.root !== project.root) {
    // At once, since a command may read the settings and never open the ledger.
    await (await import('./known-ledgers')).noteLocation(project);
  }
  return project;
}

async function projectAround(start: string, copiesFolder: string): Promise<Project | null> {
  const copy = copyAround(copiesFolder, start);
  if (copy) return projectIn(copy.project, copy.workdir);

  const folders = withAncestors(start);
  const known = knownLocations();
  for (const [index, folder] of folders.entries()) {
    const project =
      projectIn(folder, folder, known) ??
      (await projectInOtherWorktree(folder, folders.slice(0, index + 1)));
    if (project) return project;
  }
  return null;
}

/** The project as seen from `folder`. A folder that is foreign to it, or has gone, changes nothing. */
export async function seenFrom(project: Project, folder: string): Promise<Project> {
  if (folder === project.tree || !isFolder(folder)) return project;

  const found = await findProject(folder, project.copiesFolder);
  return found?.root === project.root ? { ...project, tree: found.tree } : project;
}

/** `git clean -fdx` removes the ledger's folder; its backups show that there was one. */
function projectIn(folder: string, tree: string, known = knownLocations()): Project | null {
  if (!existsSync(folder)) return null;

  const project = projectAt(folder, process.env, known);
  const signs = [project.ledgerFolder, path.join(project.trustFolder, 'backups')];
  return signs.some((sign) => existsSync(sign)) ? { ...project, tree } : null;
}

/**
 * If `top` is the top of a linked worktree, looks at the same `folders` in the main one. A bare
 * clone has none, so there the ledger may be in any of them.
 */
async function projectInOtherWorktree(top: string, folders: string[]): Promise<Project | null> {
  const dotGit = path.join(top, '.git');
  if (!existsSync(dotGit) || !statSync(dotGit).isFile()) return null;

  const others = mainWorktreeNamedIn(dotGit) ?? (await otherWorktrees(top));
  const twins = others.flatMap((other) =>
    folders.map((folder) => projectIn(path.join(other, path.relative(top, folder)), folder)),
  );
  return twins.find((project) => project !== null) ?? null;
}

/** The usual layout, which spares a hook starting git. */
function mainWorktreeNamedIn(dotGit: string): string[] | null {
  const main = /^gitdir: (.+)\/\.git\/worktrees\/[^/]+$/m.exec(readFileSync(dotGit, 'utf8'))?.[1];
  const folder = main && path.resolve(path.dirname(dotGit), main);
  return folder && existsSync(path.join(folder, '.git', 'index')) ? [folder] : null;
}

async function otherWorktrees(top: string): Promise<string[]> {
  // Loaded late, because every command starts here and few need it.
  const { execa } = await import('execa');
  const { stdout = '' } = await execa('git', ['worktree', 'list', '--porcelain'], {
    cwd: top,
    reject: false,
  });
  const all = [...stdout.matchAll(/^worktree (.+)$/gm)].map(([, folder = '']) => folder);
  return /^bare$/m.test(stdout) ? all.slice(1) : all.slice(0, 1);
}
