import path from 'node:path';
import { isWithin, realFolder } from '@/server/folders';
import type { Access } from './access';

export const EDITING_KINDS = ['edit', 'delete', 'move'];
const HARMLESS_KINDS = ['read', 'search', 'think'];

/** Nobody is there to ask, so the saved command answers. */
export function isGranted(
  access: Access,
  workdir: string,
  { kind, paths }: { kind: string; paths: string[] },
): boolean {
  const top = realFolder(workdir);
  if (!paths.every((file) => isWithin(top, realFolder(path.resolve(top, file))))) return false;

  if (HARMLESS_KINDS.includes(kind)) return true;
  if (EDITING_KINDS.includes(kind)) return access !== 'read';
  return access === 'run';
}
