import { existsSync, statSync } from 'node:fs';
import path from 'node:path';
import { LedgerError } from '@/server/errors';
import { withAncestors } from '@/server/folders';
import type { Project } from './project';
import { enclosingRunBegan, isInReadOnlyRun } from './run-mark';

// The rule: whatever descends from one of our runs is never the person, for any ledger or settings
// that were there before the run began. What it has made since, as a test suite does, is its own.

export class InsideRunError extends LedgerError {
  constructor() {
    super(
      'forbidden',
      'Only the person can do this, and this command descends from an agent, a check or a set-up command that dlg started.',
      'Say in your report what is needed. The person can do it in the workspace, or in a terminal that no run started.',
    );
  }
}

/** The ledger counts as well as the trust folder, or another DLG_CONFIG would be a way round. */
export function isInsideRun(project: Project): boolean {
  return predatesRun([
    project.ledgerFolder,
    project.ledgerFile,
    project.trustFolder,
    path.dirname(project.globalConfigFile),
    // Where a system reports the last change as the birth, a file that never changes still tells.
    path.join(project.ledgerFolder, '.gitignore'),
  ]);
}

/** Whether this process descends from an analysis or a review that did not make this ledger. */
export function mayOnlyRead(project: Project): boolean {
  return isInReadOnlyRun() && isInsideRun(project);
}

/** Before a key is made or revoked, and before anyone is asked to confirm as the person. */
export function requireOutsideRun(project: Project): void {
  if (isInsideRun(project)) throw new InsideRunError();
}

/** Before settings are changed that are kept in these files and folders. */
export function requireOutsideRunAt(places: string[]): void {
  if (predatesRun(places)) throw new InsideRunError();
}

function predatesRun(places: string[]): boolean {
  const began = enclosingRunBegan();
  return began !== null && places.some((place) => birthOf(place) < began);
}

/** What is not there yet is as old as the folder that it would be made in. */
function birthOf(place: string): number {
  const existing = withAncestors(place).find((each) => existsSync(each));
  return existing ? statSync(existing).birthtimeMs : 0;
}
