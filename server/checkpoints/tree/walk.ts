import fs, { type Stats } from 'node:fs';
import path from 'node:path';
import type { Ignore } from 'ignore';
import { LEDGER_FOLDER } from '@/server/config/project';
import { LedgerError } from '@/server/errors';
import { childOf, type Entries, type SkipReason } from './entries';
import { IgnoreRules, type FrozenRules } from './ignore-rules';
import { pace } from './pace';
import { entryAfter, modeOf, reasonToSkip, stampOf } from './read-entry';

/** Starts the name of each temporary file that a revert puts in the working directory. */
export const STAGING_PREFIX = '.dlg-revert-';

export interface Tree {
  /** The files and symlinks to capture. None has been read. */
  files: Map<string, Stats>;
  /** The folders, and whatever is skipped. */
  others: Entries;
  rules: FrozenRules;
  startedAt: number;
}

export function isOffLimits(name: string): boolean {
  return ['.git', LEDGER_FOLDER].includes(name.toLowerCase()) || name.startsWith(STAGING_PREFIX);
}

/** Lists a working directory without following symlinks. Stops as soon as it passes `maxPaths`. */
export async function walk(workdir: string, maxPaths: number, frozen?: FrozenRules): Promise<Tree> {
  const startedAt = Date.now();
  const rules = new IgnoreRules(workdir, frozen);
  const files = new Map<string, Stats>();
  const others: Entries = new Map();
  let pathCount = 0;

  async function visitFolder(folder: string, names: string[], outer?: Ignore): Promise<void> {
    const matcher = await rules.enter(folder, names, outer);

    for (const name of names.filter((name) => !isOffLimits(name))) {
      await pace();
      const file = childOf(folder, name);
      const inside = visit(file, matcher);
      if (pathCount > maxPaths) throw tooManyPaths(workdir, maxPaths);
      if (inside) await visitFolder(file, inside, matcher);
    }
  }

  /** Records one path, and returns its listing if it is a folder to enter. */
  function visit(file: string, matcher: Ignore): string[] | undefined {
    const location = path.join(workdir, file);
    try {
      const stats = fs.lstatSync(location);
      const isIgnored = rules.ignores(matcher, file, stats.isDirectory());
      const reason = isIgnored ? 'ignored' : reasonToSkip(stats);
      if (!isIgnored) pathCount++;

      if (reason) {
        skip(file, reason, stats);
      } else if (stats.isDirectory()) {
        const names = fs.readdirSync(location);
        others.set(file, { kind: 'folder', mode: modeOf(stats) });
        return names;
      } else {
        files.set(file, stats);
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

  await visitFolder('', fs.readdirSync(workdir));
  return { files, others, rules: rules.freeze(), startedAt };
}

function tooManyPaths(workdir: string, maxPaths: number): LedgerError {
  return new LedgerError(
    'too_large',
    `${workdir} holds more than ${maxPaths.toLocaleString('en')} files and folders, the limit for a checkpoint.`,
    'List generated folders in .gitignore, or choose a smaller working directory.',
  );
}
