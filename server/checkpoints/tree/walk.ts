import fs, { type Stats } from 'node:fs';
import path from 'node:path';
import type { Ignore } from 'ignore';
import { isPrivateName } from '@/server/config/project';
import { LedgerError } from '@/server/errors';
import { isInstalled } from '../file-kinds';
import { childOf, type Entries, type Entry, type SkipReason } from './entries';
import { IgnoreRules, type FrozenRules } from './ignore-rules';
import { pace } from './pace';
import { entryAfter, listedOf, modeOf, reasonToSkip, stampOf, type Listed } from './read-entry';

/** Starts the name of each temporary file that a merge puts in the working directory. */
export const STAGING_PREFIX = '.dlg-revert-';

export interface Tree {
  /** The files and symlinks to capture. None has been read. */
  files: Map<string, Listed>;
  /** The folders, whatever is skipped, and the files that were recalled. */
  others: Entries;
  rules: FrozenRules;
  /** Those of `files` that only the rules of the earlier walk take in. */
  nowIgnored: string[];
  startedAt: number;
  /** Of all files and symlinks that are not skipped. */
  totals: { files: number; bytes: number };
}

export function isOffLimits(name: string): boolean {
  return isPrivateName(name) || name.startsWith(STAGING_PREFIX);
}

/** What an earlier walk found. */
interface Earlier {
  rules: FrozenRules;
  /** With these, a path that is new is skipped also if only the present rules ignore it. */
  entries?: Entries;
}

/** The entry of a file that need not be read again. */
export type Recall = (file: string, stamp: string) => Entry | undefined;

type Matchers = Partial<Record<'frozen' | 'present', Ignore>>;

/** Lists a working directory without following symlinks. Stops as soon as it passes `maxPaths`. */
export async function walk(
  workdir: string,
  maxPaths: number,
  earlier?: Earlier,
  recall?: Recall,
): Promise<Tree> {
  const startedAt = Date.now();
  const rules = new IgnoreRules(workdir, earlier?.rules);
  const presentRules = earlier?.entries && new IgnoreRules(workdir);
  const nowIgnored: string[] = [];
  const files = new Map<string, Listed>();
  const others: Entries = new Map();
  const totals = { files: 0, bytes: 0 };
  let pathCount = 0;

  async function visitFolder(folder: string, names: string[], outer: Matchers): Promise<void> {
    const matchers = {
      frozen: await rules.enter(folder, names, outer.frozen),
      present: await presentRules?.enter(folder, names, outer.present),
    };

    for (const name of names.filter((name) => !isOffLimits(name))) {
      await pace();
      const file = childOf(folder, name);
      const inside = visit(file, matchers);
      if (pathCount > maxPaths) throw tooManyPaths(workdir, maxPaths);
      if (inside) await visitFolder(file, inside, matchers);
    }
  }

  function ignores(file: string, isFolder: boolean, { frozen, present }: Matchers): boolean {
    const wasCaptured = (earlier?.entries?.get(file)?.kind ?? 'skipped') !== 'skipped';
    if (!wasCaptured && frozen && rules.ignores(frozen, file, isFolder)) return true;
    if (!present || !presentRules) return false;

    const isIgnoredNow = presentRules.ignores(present, file, isFolder);
    if (!wasCaptured) return isIgnoredNow || (isFolder && isInstalled(path.basename(file)));
    if (isIgnoredNow) nowIgnored.push(file);
    return false;
  }

  /** Records one path, and returns its listing if it is a folder to enter. */
  function visit(file: string, matchers: Matchers): string[] | undefined {
    const location = path.join(workdir, file);
    try {
      const stats = fs.lstatSync(location);
      const isIgnored = ignores(file, stats.isDirectory(), matchers);
      const reason = isIgnored ? 'ignored' : reasonToSkip(stats);
      if (!isIgnored) pathCount++;

      if (reason) {
        skip(file, reason, stats);
      } else if (stats.isDirectory()) {
        const names = fs.readdirSync(location);
        others.set(file, { kind: 'folder', mode: modeOf(stats) });
        return names;
      } else {
        const recalled = recall?.(file, stampOf(stats));
        if (recalled) others.set(file, recalled);
        else files.set(file, listedOf(stats));
        totals.files += 1;
        totals.bytes += stats.size;
      }
    } catch (error) {
      // A name that is not UTF-8 is listed with U+FFFD in it, and cannot be found by that name.
      if (entryAfter(error).kind === 'skipped' || file.includes('\uFFFD')) skip(file, 'unreadable');
    }
    return undefined;
  }

  function skip(file: string, reason: SkipReason, stats?: Stats): void {
    const stamp = stats && !stats.isDirectory() ? stampOf(stats) : undefined;
    others.set(file, { kind: 'skipped', reason, stamp });
  }

  await visitFolder('', fs.readdirSync(workdir), {});
  return { files, others, rules: rules.freeze(), nowIgnored, startedAt, totals };
}

function tooManyPaths(workdir: string, maxPaths: number): LedgerError {
  return new LedgerError(
    'too_large',
    `${workdir} holds more than ${maxPaths.toLocaleString('en')} files and folders, the limit for a checkpoint.`,
    'List generated folders in .gitignore, or choose a smaller working directory.',
  );
}
