import { existsSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { findProject } from '@/server/config/locate';
import { projectAt, type Project } from '@/server/config/project';
import { LedgerError } from '@/server/errors';
import { inSession, type Session } from './session';

/** What the program's frame hands to every command. */
export interface CliContext {
  /** The project named by `--dir`, or else the one that the current folder belongs to. */
  project(): Promise<Project>;
  /** The folder given with `--dir`, if any. */
  namedFolder(): string | undefined;
  /** Does `work` with the project's ledger, and stays for any job that it left running here. */
  connected(work: (session: Session) => Promise<void>): Promise<void>;
}

export function createCliContext(dirOption: () => string | undefined): CliContext {
  const namedFolder = (): string | undefined => {
    const typed = dirOption();
    return typed === undefined ? undefined : requireFolder(typed);
  };

  const project = (): Promise<Project> => projectOf(namedFolder() ?? process.cwd());

  return {
    namedFolder,
    project,
    connected: async (work) => inSession(await project(), work),
  };
}

/** The project that `folder` belongs to. A folder that belongs to none is a project to be. */
export async function projectOf(folder: string): Promise<Project> {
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
