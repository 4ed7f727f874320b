import fs, { type Stats } from 'node:fs';
import path from 'node:path';
import { pace } from './pace';
import { entryAfter } from './read-entry';
import { isOffLimits } from './walk';

/** What has been written at or under `location` since a time of the file system's own clock. */
export async function* touchedSince(
  location: string,
  since: number,
): AsyncGenerator<{ location: string; stats: Stats }> {
  const waiting = [location];

  for (let next; (next = waiting.pop()) !== undefined;) {
    await pace();
    let stats: Stats;
    try {
      stats = fs.lstatSync(next);
      for (const name of stats.isDirectory() ? fs.readdirSync(next) : [])
        if (!isOffLimits(name)) waiting.push(path.join(next, name));
    } catch (error) {
      entryAfter(error);
      continue;
    }
    if (stats.ctimeMs >= since) yield { location: next, stats };
  }
}
