import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { isWithin, realFolder } from '@/server/folders';

/** What stands beside a private copy. */
export interface CopyRecord {
  /** The root of the project that used it last, and that project's working directory in the copy. */
  project: string;
  workdir: string;
  /** When it was last brought up to date, by the file system's clock. */
  mirrored: { from: number; to: number };
  /** The run whose result is in it, and has not been saved yet. */
  occupant: string | null;
}

export function recordFileIn(home: string): string {
  return path.join(home, 'copy.json');
}

export function readCopyRecord(home: string): CopyRecord | null {
  const file = recordFileIn(home);
  return existsSync(file) ? (JSON.parse(readFileSync(file, 'utf8')) as CopyRecord) : null;
}

/** The record of the private copy that a real folder lies in, if it does. */
export function copyAround(copiesFolder: string, folder: string): CopyRecord | null {
  const copies = realFolder(copiesFolder);
  const [home = ''] = path.relative(copies, folder).split(path.sep);
  return isWithin(copies, folder) ? readCopyRecord(path.join(copies, home)) : null;
}
