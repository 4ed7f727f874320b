import { existsSync } from 'node:fs';
import path from 'node:path';
import { isFolder } from '@/server/folders';
import { streamOf } from '@/server/store/event';
import type { RowsTransaction } from '@/server/store/store';
import { pathIn } from './code-folder';
import { governedPathsNamed } from './events';
import { isGlob } from './patterns';

/** A path from the working directory, and how the text wrote it. */
export interface NamedPath {
  path: string;
  spelling: string;
}

const URL = /:\/\/\S*/g;
const WORD = /`[^`\n]{1,300}`|[\p{L}\p{N}_./@+-]+/gu;
const IMAGE = /\.(?:png|jpe?g|gif|svg|webp|pdf)$/i;
const MOST_NAMES = 1000;

/** The files and folders of `codeFolder` that a text names. Its relative links start at `linksFrom`. */
export function pathsNamedIn(codeFolder: string, text: string, linksFrom?: string): NamedPath[] {
  const names = (text.replaceAll(URL, ' ').match(WORD) ?? []).flatMap((word) => {
    if (!word.startsWith('`')) return /\/|.\.\p{L}/u.test(word) ? word.replace(/\.$/, '') : [];
    return word.slice(1, -1).replace(/[:#].*/, '');
  });

  return [...new Set(names)].slice(0, MOST_NAMES).flatMap((spelling) => {
    const isLink = linksFrom !== undefined && spelling.startsWith('../');
    const found = pathIn(codeFolder, isLink ? path.join(linksFrom, spelling) : `./${spelling}`);
    if (!found || isGlob(found) || IMAGE.test(found)) return [];

    // A word such as `test` or `/api` is seldom meant as the folder of that name.
    const location = path.join(codeFolder, found);
    const isMeant = isFolder(location) ? /.\//.test(spelling) : existsSync(location);
    return isMeant ? [{ path: found, spelling }] : [];
  });
}

/**
 * Records what a light record names, if that has changed. `text` is as the ledger holds it, so a
 * redacted path does not come back. A path that it still names is kept, since it may have moved.
 */
export async function noteNamedPaths(
  tx: Pick<RowsTransaction, 'rows' | 'append'>,
  { uid, text }: { uid: string; text: string },
  named: NamedPath[],
): Promise<void> {
  const rows = await tx.rows.governedPath.findMany({ where: { recordUid: uid, ground: 'named' } });
  const paths = new Set(
    [...rows.map(({ path }) => ({ path, spelling: path })), ...named]
      .filter(({ spelling }) => text.includes(spelling))
      .map(({ path }) => path),
  );
  if (paths.size === rows.length && rows.every(({ path }) => paths.has(path))) return;

  await tx.append(governedPathsNamed, {
    stream: streamOf('record', uid),
    data: {},
    texts: { paths: JSON.stringify([...paths].sort()) },
  });
}
