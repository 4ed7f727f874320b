import { homedir } from 'node:os';
import path from 'node:path';
import { openConnection } from '@/client/connection';
import { findProject } from '@/server/config/locate';
import { projectAt, type Project } from '@/server/config/project';
import { LedgerError } from '@/server/errors';
import { isFolder } from '@/server/folders';
import { followLocalJobs } from './jobs/follow';
import { printError } from './output';
import { keyInEnvironment, type Session } from './session';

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

export async function inSession(
  project: Project,
  work: (session: Session) => Promise<void>,
): Promise<void> {
  const key = keyInEnvironment();
  const connection = openConnection(project, { channel: 'cli', key, onBackupError: printError });
  const session = { project, connection, api: connection.api };

  try {
    await work(session);
    await followLocalJobs(session);
  } finally {
    await connection.close();
  }
}

/** The project that `folder` belongs to. A folder that belongs to none is a project to be. */
export async function projectOf(folder: string): Promise<Project> {
  return (await findProject(folder)) ?? projectAt(folder);
}

/** A shell expands `~`, but not in `--dir=~/shop`, and no shell sees the answer to a question. */
export function resolveTypedPath(typed: string): string {
  return path.resolve(typed.replace(/^~(?=$|[/\\])/, homedir));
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
