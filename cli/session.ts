import type { Api } from '@/client/api';
import { openConnection, type Connection } from '@/client/connection';
import type { Project } from '@/server/config/project';
import { followLocalJobs } from './jobs/follow';
import { printError } from './output';

/** What a command has of the ledger. */
export interface Session {
  project: Project;
  connection: Connection;
  /** With the key in DLG_KEY, if there is one. */
  api: Api;
}

export function keyInEnvironment(): string | undefined {
  return process.env.DLG_KEY?.trim() || undefined;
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
