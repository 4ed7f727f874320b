import { copyFileSync, mkdirSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { filesIn, readIfPresent } from './files.mjs';

const BUILDS_KEPT = 3;

/**
 * Copies a finished build over the one in use, so that a running server or an open page keeps
 * working: each file is replaced atomically, the entries go last, and the files of the latest
 * earlier builds stay for whoever has yet to load them.
 */
export function publish({ from, to, isEntry, historyFile }) {
  const files = filesIn(from);

  for (const file of [...files.filter((name) => !isEntry(name)), ...files.filter(isEntry)]) {
    const target = path.join(to, file);
    mkdirSync(path.dirname(target), { recursive: true });
    copyFileSync(path.join(from, file), `${target}.new`);
    renameSync(`${target}.new`, target);
  }

  const builds = [files, ...JSON.parse(readIfPresent(historyFile) ?? '[]')];
  const keptBuilds = builds.slice(0, BUILDS_KEPT);
  const kept = new Set(keptBuilds.flat());
  for (const file of builds.flat().filter((name) => !kept.has(name))) {
    rmSync(path.join(to, file), { force: true });
  }

  writeFileSync(`${historyFile}.new`, JSON.stringify(keptBuilds));
  renameSync(`${historyFile}.new`, historyFile);
}
