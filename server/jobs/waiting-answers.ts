import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Project } from '@/server/config/project';
import { LOCK_PATIENCE_MS } from './insist';
import type { RunRef } from './run-log';

// A run may end while an import holds the ledger's lock, and its process be killed before that is free.

/** Keeps an answer in a file while `record` has to wait. If that fails, the file stays for the job's end. */
export async function keepingAnswer<T>(
  project: Project,
  run: RunRef,
  answer: string,
  record: () => Promise<T>,
): Promise<T> {
  const timer = setTimeout(() => {
    try {
      mkdirSync(folderOf(project, run.jobUid), { recursive: true, mode: 0o700 });
      writeFileSync(fileOf(project, run), answer, { mode: 0o600 });
    } catch {
      // The disk may be what `record` is waiting for.
    }
  }, LOCK_PATIENCE_MS);

  const recorded = await record().finally(() => clearTimeout(timer));
  remove(fileOf(project, run));
  return recorded;
}

/** Empty if the run had not ended. */
export function waitingAnswerOf(project: Project, run: RunRef): string {
  const file = fileOf(project, run);
  return existsSync(file) ? readFileSync(file, 'utf8') : '';
}

export function removeWaitingAnswers(project: Project, jobUid: string): void {
  remove(folderOf(project, jobUid));
}

function remove(place: string): void {
  if (existsSync(place)) rmSync(place, { recursive: true, force: true });
}

function folderOf({ trustFolder }: Project, jobUid: string): string {
  return path.join(trustFolder, 'answers', jobUid);
}

/** By its ending, a redaction removes one that a crash has left. */
function fileOf(project: Project, { uid, jobUid }: RunRef): string {
  return path.join(folderOf(project, jobUid), `${uid}.incoming`);
}
