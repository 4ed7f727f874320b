import path from 'node:path';
import type { Project } from '@/server/config/project';
import { sha256 } from '@/server/store/hashes';
import { checkpointLimits } from './limits';
import { renamedSecrets } from './renamed-secrets';
import { hasBlob, writeBlob } from './storage/blobs';
import { flush, storeOf, type Store } from './storage/layout';
import { withStoreLock } from './storage/lock';
import { loadManifest, saveManifest, takenAt, type Manifest } from './storage/manifests';
import { requireRoom } from './storage/room';
import { recalling, saveStatCache } from './storage/stat-cache';
import { changesBetween, hasContent, type Change, type Entries, type Entry } from './tree/entries';
import { readHead, type Head } from './tree/git';
import { pace } from './tree/pace';
import { isRacy, readEntry, type Reading } from './tree/read-entry';
import { walk } from './tree/walk';
import { requireApartFromStore, resolveWorkdir } from './tree/workdir';

export interface Checkpoint extends Head {
  /** Means something only on this machine, and holds no path. */
  id: string;
}

/** Two checkpoints of only the paths that a run changed. */
export interface Result {
  before: string;
  after: string;
  /** The paths that no checkpoint holds, such as ignored ones. A folder stands for all in it. */
  skipped: string[];
  /** Those of them that have been deleted. */
  gone: string[];
  /** When the run's first checkpoint was taken, by the file system's clock. */
  since: number;
}

/** Gives what is saved of a symlink, for a folder that stands in for another. */
type LinkText = (file: string, text: string) => string;

/**
 * Saves the bytes and modes of everything in `workdir` that is not ignored, before a run.
 * Throws when the capture fails; there is then no checkpoint.
 */
export async function takeCheckpoint(
  project: Project,
  workdir: string,
  linkText?: LinkText,
): Promise<Checkpoint> {
  const folder = resolveWorkdir(workdir);
  requireApartFromStore(project, folder);

  const store = storeOf(project);
  return withStoreLock(store, `No checkpoint could be taken of ${folder}`, async () => {
    const manifest = await capture(store, folder, linkText);
    const id = saveManifest(store, manifest);
    saveStatCache(store, folder, id);
    return { id, ...manifest.head };
  });
}

/**
 * Saves what has changed since a checkpoint, once the run's processes have stopped. An edit to
 * .gitignore can neither hide a change nor expose a file to a merge.
 *
 * With `copy`, the run was made in the private copy `copy.folder`, and the result is of `copy.of`.
 */
export async function captureResult(
  project: Project,
  checkpoint: string,
  copy?: { folder: string; of: string; linkText: LinkText },
): Promise<Result> {
  const store = storeOf(project);
  return withStoreLock(store, 'The changes could not be captured', async () => {
    const earlier = loadManifest(store, checkpoint);
    const later = await capture(
      store,
      resolveWorkdir(copy?.folder ?? earlier.workdir),
      copy?.linkText,
      earlier,
    );

    const all = changesBetween(earlier.entries, later.entries);
    const isSkipped = ({ before, after }: Change): boolean =>
      before.kind === 'skipped' || after.kind === 'skipped';
    const changes = copy ? all.filter((change) => !isSkipped(change)) : all;

    const since = takenAt(store, checkpoint);
    const run = { folder: later.workdir, original: copy?.of, earlier: earlier.entries, since };
    later.nowIgnored?.push(...(await renamedSecrets(changes, run)));

    await flushBlobsOf(store, changes);
    const save = (manifest: Manifest, side: 'before' | 'after'): string =>
      saveManifest(store, {
        ...manifest,
        ...(copy && { workdir: copy.of, head: earlier.head }),
        entries: new Map(changes.map((change) => [change.path, change[side]])),
      });
    const skipped = [...later.entries].filter(([, { kind }]) => kind === 'skipped');
    const gone = all.filter(
      ({ before, after }) => before.kind === 'skipped' && after.kind === 'absent',
    );
    return {
      before: save(earlier, 'before'),
      after: save(later, 'after'),
      skipped: [
        ...new Set([
          ...skipped.map(([file]) => file),
          ...all.filter(isSkipped).map(({ path }) => path),
        ]),
      ],
      gone: gone.map((change) => change.path),
      since,
    };
  });
}

/** To flush a whole checkpoint would take minutes. Only what changed is needed to apply or revert. */
async function flushBlobsOf(store: Store, changes: Change[]): Promise<void> {
  for (const entry of changes.flatMap(({ before, after }) => [before, after])) {
    await pace();
    if (hasContent(entry) && hasBlob(store, entry.hash, entry.size))
      flush(path.join(store.blobs, entry.hash));
  }
  flush(store.blobs);
}

async function capture(
  store: Store,
  workdir: string,
  linkText?: LinkText,
  earlier?: Manifest,
): Promise<Manifest> {
  const head = await readHead(workdir);
  const tree = await walk(
    workdir,
    checkpointLimits.paths,
    earlier,
    recalling(store, workdir, earlier?.entries),
  );
  requireRoom(store, tree);

  const entries: Entries = tree.others;
  for (const [file, listed] of tree.files) {
    await pace();
    const entry = save(store, withLinkText(readEntry(path.join(workdir, file)), file, linkText));
    if (hasContent(entry) && !isRacy(listed, tree.startedAt)) entry.stamp = listed.stamp;
    entries.set(file, entry);
    tree.files.delete(file);
  }
  return { workdir, head, rules: tree.rules, nowIgnored: tree.nowIgnored, entries };
}

function withLinkText(reading: Reading, file: string, linkText?: LinkText): Reading {
  const { entry } = reading;
  if (entry.kind !== 'symlink' || !linkText) return reading;

  const text = reading.content?.toString() ?? '';
  const said = linkText(file, text);
  if (said === text) return reading;

  const content = Buffer.from(said);
  return { entry: { ...entry, size: content.length, hash: sha256(content) }, content };
}

function save(store: Store, { entry, content }: Reading): Entry {
  // It was a file when it was listed, so nothing inside it has been captured.
  if (entry.kind === 'folder') return { kind: 'skipped', reason: 'changing' };

  if (content && hasContent(entry) && !hasBlob(store, entry.hash, entry.size)) {
    writeBlob(store, entry.hash, content);
  }
  return entry;
}
