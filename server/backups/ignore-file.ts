import { existsSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Project } from '@/server/config/project';

export function hasIgnoreFile(project: Project): boolean {
  return existsSync(ignoreFileOf(project));
}

/** Keeps the ledger from being committed by accident. A file that the user has edited stays. */
export function ensureIgnoreFile(project: Project): void {
  if (!hasIgnoreFile(project)) writeFileSync(ignoreFileOf(project), '*\n');
}

function ignoreFileOf(project: Project): string {
  return path.join(project.ledgerFolder, '.gitignore');
}
