import fs, { type Stats } from 'node:fs';
import path from 'node:path';
import { asLedgerError } from '@/server/checkpoints/storage/layout';
import { touchedSince } from '@/server/checkpoints/tree/touched';
import { isOffLimits, STAGING_PREFIX } from '@/server/checkpoints/tree/walk';
import { realFolder, withAncestors } from '@/server/folders';
import { namesIn, statsOf } from '@/server/checkpoints/tree/look';
import { copyEntry, removeEntry, type Original } from './entries';
import { keptFor, workdirIn, type Copy } from './layout';
import { excluding, listingsOf } from './originals';
import { Relocation } from './relocation';
import { STRAY_COMMITS } from './stray-commits';

export interface Delivery {
  copied: number;
  /** From the working directory. The person has changed these since, or has links there, so theirs stay. */
  left: string[];
}

/**
 * Saves what a run wrote in the paths that no checkpoint holds, and around the working directory.
 * Returns those paths, from the working directory. `tree` is where the run was made.
 */
export async function keepSkippedFiles(
  copy: Copy,
  { run, tree, skipped, since }: { run: string; tree: string; skipped: string[]; since: number },
): Promise<string[]> {
  const [kept, workdir] = [keptFor(copy, run), workdirIn(copy, tree)];
  const touched = new Set<string>();
  const lacksOriginal = (location: string): boolean =>
    !statsOf(path.join(copy.top, path.relative(tree, location)));

  for (const root of [
    ...skipped.map((file) => path.join(workdir, file)),
    ...around(workdir, tree),
  ]) {
    for await (const { location, stats } of touchedSince(root, since, lacksOriginal)) {
      touched.add(path.relative(workdir, root));
      const target = path.join(kept, path.relative(tree, location));
      if (statsOf(target) || !(stats.isFile() || stats.isSymbolicLink())) continue;

      fs.mkdirSync(path.dirname(target), { recursive: true, mode: 0o700 });
      // A second name for the same file, so that a new `node_modules` takes no time and no room.
      if (stats.isFile()) fs.linkSync(location, target);
      else fs.symlinkSync(fs.readlinkSync(location), target);
    }
  }
  return [...touched];
}

export function hasKeptFiles(copy: Copy, run: string): boolean {
  return fs.existsSync(keptFor(copy, run));
}

/** Puts a run's kept files back into the private copy, for a run that goes on from it. Newer files of the person's stay. */
export async function restoreKeptFiles(
  copy: Copy,
  { run, mirroredAt }: { run: string; mirroredAt: number },
): Promise<void> {
  const changedAt = (target: string): number =>
    statsOf(path.join(copy.top, path.relative(copy.tree, target)))?.ctimeMs ?? 0;
  await copyKept(copy, run, copy.tree, {
    mayReplace: (target) => changedAt(target) < mirroredAt,
    isWanted: (target) => target !== path.join(workdirIn(copy), STRAY_COMMITS),
  });
}

/**
 * Copies a run's kept files, or those under `paths`, into the person's tree. A file of theirs that
 * is replaced is first saved in the folder that is returned.
 */
export async function deliverKeptFiles(
  copy: Copy,
  { run, mirroredAt, paths }: { run: string; mirroredAt: number; paths?: string[] },
): Promise<Delivery & { keptIn: string; replacedAreIn: string | null }> {
  const replacedAreIn = keptFor(copy, `${run}-replaced`);
  const roots = paths?.map((file) => path.join(copy.of, file, path.sep));

  const delivery = await copyKept(copy, run, copy.top, {
    isWanted: (target) =>
      roots?.some((root) => path.join(target, path.sep).startsWith(root)) ?? true,
    mayReplace(target, stats) {
      if (stats.isDirectory() || stats.ctimeMs >= mirroredAt) return false;

      const saved = path.join(replacedAreIn, path.relative(copy.top, target));
      fs.mkdirSync(path.dirname(saved), { recursive: true, mode: 0o700 });
      fs.cpSync(target, saved, { verbatimSymlinks: true });
      return true;
    },
  }).catch((error: unknown) => {
    throw asLedgerError(error, 'The kept files could not all be copied');
  });
  return {
    ...delivery,
    keptIn: keptFor(copy, run),
    replacedAreIn: fs.existsSync(replacedAreIn) ? replacedAreIn : null,
  };
}

export function removeKeptFiles(copy: Copy, run: string): Promise<void> {
  return removeEntry(keptFor(copy, run));
}

interface Choice {
  isWanted: (target: string) => boolean;
  mayReplace: (target: string, stats: Stats) => boolean;
}

async function copyKept(copy: Copy, run: string, into: string, choice: Choice): Promise<Delivery> {
  const relocation = new Relocation(copy.tree, into);
  const delivery: Delivery = { copied: 0, left: [] };

  for await (const { folder, entries } of listingsOf(keptFor(copy, run), excluding([]))) {
    for (const [name, kept] of entries) {
      const target = path.join(into, folder, name);
      if (kept.stats.isDirectory() || !choice.isWanted(target)) continue;

      // Only the files that changed are kept, so `pyvenv.cfg` may not be among them.
      const original = { ...kept, inVirtualEnvironment: true };
      const outcome = await place(
        original,
        path.join(copy.tree, folder, name),
        target,
        relocation,
        choice,
      );
      if (outcome === 'copied') delivery.copied += 1;
      if (outcome === 'left') delivery.left.push(path.relative(workdirIn(copy, into), target));
    }
  }
  return delivery;
}

/** `wasAt` is where the run wrote it, from which a relative link is to be understood. */
async function place(
  original: Original,
  wasAt: string,
  target: string,
  relocation: Relocation,
  { mayReplace }: Choice,
): Promise<'copied' | 'left' | 'same'> {
  const parent = path.dirname(target);
  const nearest = withAncestors(parent).find((folder) => statsOf(folder)) ?? parent;
  if (!statsOf(nearest)?.isDirectory() || realFolder(nearest) !== nearest) return 'left';

  fs.mkdirSync(parent, { recursive: true });
  const staged = path.join(parent, `${STAGING_PREFIX}kept`);
  fs.rmSync(staged, { force: true });
  try {
    if (original.stats.isFile()) await copyEntry(original, staged, relocation);
    else fs.symlinkSync(relocation.linkAt(wasAt, fs.readlinkSync(original.location)), staged);

    const present = statsOf(target);
    if (present && isAlike(staged, target)) return 'same';
    // The copy had the content of what such a link leads to, which is outside the project.
    if (present?.isSymbolicLink() && original.stats.isFile()) return 'left';
    if (present && !mayReplace(target, present)) return 'left';
    if (present?.isDirectory()) await removeEntry(target);
    fs.renameSync(staged, target);
    return 'copied';
  } finally {
    fs.rmSync(staged, { force: true });
  }
}

/** A copy has its original's size and time, so this tells one that was delivered before. */
function isAlike(first: string, second: string): boolean {
  const [a, b] = [fs.lstatSync(first), fs.lstatSync(second)];
  if (a.mode !== b.mode || a.size !== b.size) return false;
  return a.isSymbolicLink()
    ? fs.readlinkSync(first) === fs.readlinkSync(second)
    : Math.abs(a.mtimeMs - b.mtimeMs) < 1;
}

/** All that lies in the tree, but neither in nor above the working directory. */
function around(workdir: string, tree: string): string[] {
  const way = withAncestors(workdir);
  return way
    .slice(1, way.indexOf(tree) + 1)
    .flatMap((folder) =>
      namesIn(folder)
        .filter((name) => !isOffLimits(name))
        .map((name) => path.join(folder, name)),
    )
    .filter((location) => !way.includes(location));
}
