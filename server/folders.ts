import { statSync } from 'node:fs';

/** False also for a place that cannot be looked at. */
export function isFolder(location: string): boolean {
  try {
    return statSync(location).isDirectory();
  } catch {
    return false;
  }
}
