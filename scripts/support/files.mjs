import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';

/** The files under `folder`, relative to it and sorted. */
export function filesIn(folder) {
  return readdirSync(folder, { recursive: true })
    .filter((name) => statSync(path.join(folder, name), { throwIfNoEntry: false })?.isFile())
    .sort();
}

/** A digest of the names and contents of `sources` (files or folders under `base`), less tests. */
export function digestOf(base, sources) {
  const hash = createHash('sha256');

  for (const source of sources.filter((name) => existsSync(path.join(base, name)))) {
    const location = path.join(base, source);
    const names = statSync(location).isDirectory() ? filesIn(location) : [''];

    for (const name of names.filter((file) => !/\.test\.\w+$/.test(file))) {
      hash.update(`${source}/${name}\0`).update(readFileSync(path.join(location, name)));
    }
  }

  return hash.digest('hex');
}

export function readIfPresent(file) {
  return existsSync(file) ? readFileSync(file, 'utf8') : undefined;
}
