import path from 'node:path';
import type { Project } from '@/server/config/project';
import { isWithin, realFolder } from '@/server/folders';
import { codeFolderOf } from '@/server/memory/governed/code-folder';
import { noteNamedPaths, pathsNamedIn, type NamedPath } from '@/server/memory/governed/named';
import { textOf } from '@/server/store/log';
import type { RowsTransaction } from '@/server/store/store';
import type { Recognised, Source } from './recognise';

/** By each source's digest. Other records and the folders that hold them are no code. */
export function codeNamedBy(project: Project, sources: Source[]): Map<string, NamedPath[]> {
  const code = codeFolderOf(project);
  const ownPlaces = new Set(sources.flatMap(({ place }) => [place, path.dirname(place)]));

  return new Map(
    sources.map(({ digest, text, place }) => {
      const linksFrom = isWithin(code, place) ? realFolder(path.dirname(place)) : undefined;
      const named = pathsNamedIn(code, text, linksFrom);
      return [digest, named.filter((each) => !ownPlaces.has(path.join(code, each.path)))];
    }),
  );
}

/** Also for a record that has not changed, since the code that it names may exist by now. */
export async function noteNamedCode(
  tx: RowsTransaction,
  sources: Recognised[],
  named: Map<string, NamedPath[]>,
): Promise<void> {
  for (const { uid, digest, isNews, earlier } of sources) {
    const paths = named.get(digest) ?? [];
    if (paths.length === 0 && !(isNews && earlier)) continue;

    const { eventId } = await tx.rows.decisionRecord.findUniqueOrThrow({ where: { uid } });
    await noteNamedPaths(tx, { uid, text: await textOf(tx.rows, eventId, 'original') }, paths);
  }
}
