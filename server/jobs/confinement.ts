import { accessSync, constants, existsSync, readlinkSync } from 'node:fs';
import type { Project } from '@/server/config/project';
import { LedgerError } from '@/server/errors';

/**
 * Whether this process seems to be in an agent's sandbox, where the trust folder is read-only.
 * Living processes outside look dead from there, so it must not recover their jobs.
 */
export function isConfined({ trustFolder }: Project): boolean {
  try {
    accessSync(trustFolder, constants.W_OK);
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ENOENT';
  }
}

/** From outside, the owner of a job that began in a sandbox looks dead, and the job is ended. */
export function requireUnconfined(project: Project): void {
  if (!isConfined(project)) return;

  throw new LedgerError(
    'refused',
    `No run can start here: ${project.trustFolder} is read-only, as it is in an agent's sandbox such as Codex's.`,
    'Run this command outside the sandbox, or start the run in the workspace.',
  );
}

const PID_NAMESPACE = '/proc/self/ns/pid';

/** A process in a container sees only the pids of its own. Null where the system has no such thing. */
export function pidNamespace(): string | null {
  return existsSync(PID_NAMESPACE) ? readlinkSync(PID_NAMESPACE) : null;
}
