import path from 'node:path';
import { checkpointLimits } from './limits';
import { hasContent, isSame, type Entry } from './tree/entries';
import type { FrozenRules } from './tree/ignore-rules';
import { pace } from './tree/pace';
import { isRacy, readEntry } from './tree/read-entry';
import { walk, type Tree } from './tree/walk';
import { resolveWorkdir } from './tree/workdir';

/** Bounds the reading in a folder that has only just been written, such as a fresh clone. */
const RACY_BYTES_LIMIT = checkpointLimits.fileBytes;

/** Lives in memory and holds no content. Keep it only to pass it to `changedSince`. */
export interface Fingerprint {
  workdir: string;
  rules: FrozenRules;
  stamps: Map<string, string>;
  /** The files too fresh for their stamps to be trusted. */
  racy: Map<string, Entry>;
}

/**
 * Notes the state of `workdir` before a run that should change nothing. It writes nothing and does
 * not throw: null means that the folder is too large, unreadable, or home or root.
 */
export async function fingerprintTree(workdir: string): Promise<Fingerprint | null> {
  try {
    const folder = resolveWorkdir(workdir);
    const tree = await walk(folder, checkpointLimits.fingerprintPaths);
    const racy = await readRacyFiles(folder, tree);
    return { workdir: folder, rules: tree.rules, stamps: stampsOf(tree), racy };
  } catch {
    return null;
  }
}

/**
 * The files written, created or deleted since the fingerprint, sorted, without the ignored ones.
 * A file rewritten with the same bytes counts. Null means that it cannot be told.
 */
export async function changedSince(fingerprint: Fingerprint | null): Promise<string[] | null> {
  if (!fingerprint) return null;

  const { workdir, rules, stamps, racy } = fingerprint;
  try {
    const now = stampsOf(await walk(workdir, checkpointLimits.fingerprintPaths, { rules }));
    const paths = [...stamps.keys(), ...now.keys()];
    const changed = new Set(paths.filter((file) => stamps.get(file) !== now.get(file)));

    for (const [file, entry] of racy) {
      await pace();
      if (!isSame(entry, readEntry(path.join(workdir, file)).entry)) changed.add(file);
    }
    return [...changed].sort();
  } catch {
    return null;
  }
}

function stampsOf({ files, others }: Tree): Map<string, string> {
  const stamps = new Map([...files].map(([file, { stamp }]) => [file, stamp]));
  for (const [file, entry] of others) {
    if (entry.kind === 'skipped' && entry.reason === 'oversized' && entry.stamp) {
      stamps.set(file, entry.stamp);
    }
  }
  return stamps;
}

async function readRacyFiles(workdir: string, tree: Tree): Promise<Map<string, Entry>> {
  const newestFirst = [...tree.files]
    .filter(([, stats]) => isRacy(stats, tree.startedAt))
    .sort(([, a], [, b]) => b.changedAt - a.changedAt);

  const racy = new Map<string, Entry>();
  let bytes = 0;
  for (const [file, stats] of newestFirst) {
    bytes += stats.size;
    if (bytes > RACY_BYTES_LIMIT) break;

    await pace();
    const { entry } = readEntry(path.join(workdir, file));
    if (hasContent(entry)) racy.set(file, entry);
  }
  return racy;
}
