import { homedir } from 'node:os';
import path from 'node:path';
import type { Project } from '@/server/config/project';
import { LedgerError } from '@/server/errors';
import { isFolder, overlap, realFolder } from '@/server/folders';
import { isOffLimits } from './walk';

const CHOOSE_ANOTHER = "Choose the project's own folder as the working directory.";

/** The real path of `folder`, provided that it is a sensible thing to walk. */
export function resolveWorkdir(folder: string): string {
  const workdir = realFolder(folder);
  if (!isFolder(workdir)) {
    throw new LedgerError('not_found', `There is no folder at ${folder}.`, CHOOSE_ANOTHER);
  }

  if (workdir === path.dirname(workdir)) throw refusal(workdir, 'the root of the file system');
  if (workdir === realFolder(homedir())) throw refusal(workdir, 'your home folder');
  if (workdir.split(path.sep).some(isOffLimits)) throw refusal(workdir, 'private to git or dlg');
  return workdir;
}

export function requireApartFromStore(project: Project, workdir: string): void {
  const trustFolder = realFolder(project.trustFolder);
  if (!overlap(workdir, trustFolder)) return;

  throw new LedgerError(
    'refused',
    `No checkpoint can be taken of ${workdir}: it overlaps ${trustFolder}, where checkpoints are kept.`,
    'Choose another working directory, or point DLG_CONFIG at a file outside this one.',
  );
}

function refusal(workdir: string, what: string): LedgerError {
  const message = `No checkpoint can be taken of ${workdir}: it is ${what}.`;
  return new LedgerError('refused', message, CHOOSE_ANOTHER);
}
