import fs from 'node:fs';
import path from 'node:path';
import { isSecret } from './file-kinds';
import { hasContent, type Change, type Entries } from './tree/entries';
import { readEntry } from './tree/read-entry';

interface Run {
  /** Where it was made, then any other folder that has the files which it started with. */
  folders: [string, ...string[]];
  earlier: Entries;
  since: number;
}

/** The changed files that are a secret or an ignored file under another name, as after `cp .env backup`. */
export function renamedSecrets(changes: Change[], { folders, earlier, since }: Run): string[] {
  const written = changes.flatMap(({ path: file, after }) =>
    after.kind === 'file' && after.size > 0 ? { file, ...after } : [],
  );
  const hashes = new Set(written.map(({ hash }) => hash));
  const sizes = new Set(written.map(({ size }) => size));
  const [open, hidden] = [new Set<string>(), new Set<string>()];

  for (const [file, entry] of earlier) {
    if (hasContent(entry) && hashes.has(entry.hash))
      (isSecret(file) ? hidden : open).add(entry.hash);
    if (entry.kind !== 'skipped' || entry.reason !== 'ignored' || !entry.stamp) continue;

    for (const location of folders.map((folder) => path.join(folder, file))) {
      const { entry: now } = sizes.has(statsAt(location)?.size ?? 0)
        ? readEntry(location)
        : { entry };
      if (hasContent(now)) hidden.add(now.hash);
    }
  }

  // A file that is older than the run, and was not captured, has been moved out of an ignored folder.
  const isOld = (file: string): boolean => {
    const stats = statsAt(path.join(folders[0], file));
    return stats !== undefined && stats.birthtimeMs < since && stats.mtimeMs < since;
  };
  return written
    .filter(
      ({ file, hash }) =>
        !open.has(hash) && (hidden.has(hash) || (!earlier.has(file) && isOld(file))),
    )
    .map(({ file }) => file);
}

function statsAt(location: string): fs.Stats | undefined {
  try {
    return fs.lstatSync(location);
  } catch {
    return undefined;
  }
}
