import { existsSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { projectAt, type Project } from '@/server/config/project';
import { LedgerError } from '@/server/errors';

/** What the program's frame hands to every command. */
export interface CliContext {
  /** The project named by `--dir`, or else the one that the current folder belongs to. */
  project(): Promise<Project>;
  /** The folder given with `--dir`, if any. */
  namedFolder(): string | undefined;
}

export function createCliContext(dirOption: () => string | undefined): CliContext {
  const namedFolder = (): string | undefined => {
    const typed = dirOption();
    return typed === undefined ? undefined : requireFolder(typed);
  };

  return { namedFolder, project: () => projectOf(namedFolder() ?? process.cwd()) };
}

/** The project that `folder` belongs to. A folder that belongs to none is a project to be. */
export async function projectOf(folder: string): Promise<Project> {
  const { findProject } = await import('@/server/config/locate');
  return (await findProject(folder)) ?? projectAt(folder);
}

/** A shell expands `~`, but not in `--dir=~/shop`, and no shell sees the answer to a question. */
export function resolveTypedPath(typed: string): string {
  return path.resolve(typed.replace(/^~(?=$|[/\\])/, homedir));
}

export function isFolder(location: string): boolean {
  return existsSync(location) && statSync(location).isDirectory();
}

function requireFolder(typed: string): string {
  const folder = resolveTypedPath(typed);
  if (isFolder(folder)) return folder;

  throw new LedgerError(
    'invalid_input',
    `${folder} is not a folder.`,
    "Give --dir the path of the project's folder.",
  );
}
