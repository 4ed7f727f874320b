import { existsSync, realpathSync, statSync } from 'node:fs';
import path from 'node:path';

/** False also for a place that cannot be looked at. */
export function isFolder(location: string): boolean {
  try {
    return statSync(location).isDirectory();
  } catch {
    return false;
  }
}

/** One spelling for a folder, whichever links lead to it, and even if it does not exist yet. */
export function realFolder(folder: string): string {
  const absolute = path.resolve(folder);
  const parent = path.dirname(absolute);
  if (existsSync(absolute)) return realpathSync.native(absolute);
  return parent === absolute ? absolute : path.join(realFolder(parent), path.basename(absolute));
}

/** Whether `location` is `folder`, or inside it. */
export function isWithin(folder: string, location: string): boolean {
  return path.join(location, path.sep).startsWith(path.join(folder, path.sep));
}

/** Whether two real folders are the same, or one is inside the other. */
export function overlap(first: string, second: string): boolean {
  return isWithin(first, second) || isWithin(second, first);
}

/** Nearest first. */
export function withAncestors(folder: string): string[] {
  const parent = path.dirname(folder);
  return parent === folder ? [folder] : [folder, ...withAncestors(parent)];
}
