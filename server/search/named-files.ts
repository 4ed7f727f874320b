import type { Project } from '@/server/config/project';
import { codeFolderOf } from '@/server/memory/governed/code-folder';
import { pathsNamedIn } from '@/server/memory/governed/named';
import type { Rows } from '@/server/store/rows';

const WORD = /[\p{L}\p{N}_./@+:-]+/gu;
const FILE = /^(?:\.\/)?((?:[^/:]+\/)*[^/:]+\.\p{L}[\p{L}\p{N}]{0,9})(?::[\d:-]*)?\.*$/u;
const LONGEST_PATH = 200;
const MOST_NAMES = 100;

/**
 * The files and folders that a text speaks of. A file need not exist, since a plan names those that
 * it would add, and the end of its path will do, as `pool.js` does for `src/pool.js`.
 */
export async function filesNamedIn(db: Rows, project: Project, text: string): Promise<string[]> {
  if (!(await db.governedPath.findFirst())) return [];

  const names = (text.match(WORD) ?? [])
    .filter((word) => word.length <= LONGEST_PATH)
    .flatMap((word) => FILE.exec(word)?.[1] ?? []);
  const files = [...new Set(names)].slice(0, MOST_NAMES);
  const existing = pathsNamedIn(codeFolderOf(project), text).map(({ path }) => path);
  const partial = files.filter((file) => !existing.includes(file));

  return [
    ...existing,
    ...(await governedEndingIn(db, partial)),
    ...partial.filter((file) => file.includes('/')),
  ];
}

async function governedEndingIn(db: Rows, ends: string[]): Promise<string[]> {
  if (ends.length === 0) return [];

  const wanted = new Set(ends);
  const rows = await db.$queryRaw<{ base: string }[]>`SELECT DISTINCT base FROM GovernedPath`;
  return rows.map(({ base }) => base).filter((base) => endsOf(base).some((end) => wanted.has(end)));
}

function endsOf(path: string): string[] {
  return path.split('/').map((_, index, names) => names.slice(index).join('/'));
}
