import path from 'node:path';
import { workdirOf } from '@/server/config/layer-file';
import type { Project } from '@/server/config/project';
import { LedgerError } from '@/server/errors';
import { isWithin, realFolder } from '@/server/folders';

/** The working directory as the caller has it, which in a linked worktree is its twin there. */
export function codeFolderOf(project: Project): string {
  const { root, tree, copiesFolder } = project;
  // For a private copy, `tree` is that twin already.
  if (tree !== root && isWithin(realFolder(copiesFolder), tree)) return tree;

  const workdir = realFolder(workdirOf(project));
  const isInMainTree = isWithin(root, workdir) && workdir !== tree;
  return isInMainTree ? path.join(tree, path.relative(root, workdir)) : workdir;
}

/** A file or a folder as decisions name it. Null if it is outside the working directory. */
export function pathIn(codeFolder: string, location: string): string | null {
  const absolute = path.resolve(codeFolder, location);
  const inside = [realFolder(absolute), absolute].find((each) => isWithin(codeFolder, each));
  return inside === undefined ? null : path.relative(codeFolder, inside).split(path.sep).join('/');
}

export function requirePathIn(codeFolder: string, location: string): string {
  const inside = pathIn(codeFolder, location);
  if (inside !== null) return inside;

  const cause = `${location} is outside the working directory.`;
  throw new LedgerError('invalid_input', cause, `Name a file or a folder in ${codeFolder}.`);
}
