import fs, { type Stats } from 'node:fs';
import path from 'node:path';
import { pace } from './pace';
import { entryAfter } from './read-entry';
import { isOffLimits } from './walk';

/**
 * What has been written at or under `location` since a time of the file system's own clock. Moving a
 * folder leaves the times in it alone, so in a folder that was touched, `isNew` is asked too.
 */
export async function* touchedSince(
  location: string,
  since: number,
  isNew: (location: string) => boolean = () => false,
): AsyncGenerator<{ location: string; stats: Stats }> {
  const waiting = [{ location, inTouched: false }];

  for (let next; (next = waiting.pop()) !== undefined;) {
    await pace();
    let stats: Stats;
    let names: string[];
    try {
      stats = fs.lstatSync(next.location);
      names = stats.isDirectory() ? fs.readdirSync(next.location) : [];
    } catch (error) {
      entryAfter(error);
      continue;
    }

    const isTouched: boolean = stats.ctimeMs >= since || (next.inTouched && isNew(next.location));
    if (isTouched) yield { location: next.location, stats };
    for (const name of names.filter((each) => !isOffLimits(each)))
      waiting.push({ location: path.join(next.location, name), inTouched: isTouched });
  }
}
