import { lstatSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { isPrivateName } from '@/server/config/project';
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
  const places = paths.map((file) => placeOf(file, top));
  if (!places.every((place) => place !== null)) return false;

  if (HARMLESS_KINDS.includes(kind)) return true;
  if (!EDITING_KINDS.includes(kind)) return access === 'run';

  // No checkpoint or diff shows a change there, and a git hook would later run as the person.
  if (places.some((place) => place.split(path.sep).some(isPrivateName))) return false;
  // An edit that names no file could be anywhere, as a command can.
  return access === 'run' || (access === 'edit' && places.length > 0);
}

/** Where a path really leads, from `top`. Null if that is outside, or cannot be told. */
function placeOf(file: string, top: string): string | null {
  // The agent may expand these.
  if (/^(~|file:)/.test(file)) return null;

  const { root } = path.parse(file);
  let place = root || top;
  try {
    // Name by name, since `..` goes up from where a link has led. A link that dangles throws.
    for (const name of file.slice(root.length).replaceAll(path.sep, '/').split('/')) {
      place = path.join(place, name);
      if (lstatSync(place, { throwIfNoEntry: false })) place = realpathSync.native(place);
    }
  } catch {
    return null;
  }
  return isWithin(top, place) ? path.relative(top, place) : null;
}
