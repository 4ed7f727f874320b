import path from 'node:path';
import { isFolder } from '@/server/folders';

const MADR_FOLDER = 'docs/decisions';
const OTHERS = [
  'docs/adr',
  'docs/adrs',
  'doc/adr',
  'docs/architecture/decisions',
  'adr',
  'decisions',
  'docs/ADR',
  'adrs',
  'doc/architecture/decisions',
  'docs/architecture/adr',
  'docs/architecture-decisions',
];

/** Those of the usual places for ADRs that the project has. Relative to `root`. */
export function adrFoldersIn(root: string): string[] {
  return [MADR_FOLDER, ...OTHERS].filter((folder) => isFolder(path.join(root, folder)));
}

/** Where the project keeps its ADRs, or else where MADR suggests. */
export function usualAdrFolder(root: string): string {
  return adrFoldersIn(root)[0] ?? MADR_FOLDER;
}
