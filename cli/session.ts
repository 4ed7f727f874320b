import type { Api } from '@/client/api';
import type { Connection } from '@/client/connection';
import type { Project } from '@/server/config/project';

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
