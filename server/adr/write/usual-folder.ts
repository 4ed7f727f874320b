import { existsSync } from 'node:fs';
import path from 'node:path';

const MADR_FOLDER = 'docs/decisions';
const OTHERS = [
  'docs/adr',
  'docs/adrs',
  'doc/adr',
  'docs/architecture/decisions',
  'adr',
  'decisions',
];

/** Where the project keeps its ADRs, or else where MADR suggests. Relative to `root`. */
export function usualAdrFolder(root: string): string {
  const folders = [MADR_FOLDER, ...OTHERS];
  return folders.find((folder) => existsSync(path.join(root, folder))) ?? MADR_FOLDER;
}
