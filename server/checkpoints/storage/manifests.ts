import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { LedgerError } from '@/server/errors';
import type { Entries, Entry } from '../tree/entries';
import type { Head } from '../tree/git';
import type { FrozenRules } from '../tree/ignore-rules';
import { asLedgerError, writeJsonDurably, type Store } from './layout';

const VERSION = 1;

export interface Manifest {
  workdir: string;
  head: Head;
  rules: FrozenRules;
  entries: Entries;
  /** Files that were captured at the start, and that have been ignored since. */
  nowIgnored?: string[];
}

type StoredManifest = Omit<Manifest, 'entries'> & { version: number; entries: [string, Entry][] };

/** Returns the id of the new checkpoint, which is also the name of its file. */
export function saveManifest(store: Store, manifest: Manifest): string {
  const id = randomUUID();
  const stored: StoredManifest = { version: VERSION, ...manifest, entries: [...manifest.entries] };
  writeJsonDurably(path.join(store.manifests, id), stored);
  return id;
}

/** By the file system's clock. Whatever was written later is not in the checkpoint. */
export function takenAt(store: Store, id: string): number {
  return fs.statSync(path.join(store.manifests, id)).mtimeMs;
}

export function isId(name: string): boolean {
  return /^[\da-f-]{36}$/.test(name);
}

export function loadManifest(store: Store, id: string): Manifest {
  const file = path.join(store.manifests, id);
  if (!isId(id) || !fs.existsSync(file)) {
    throw new LedgerError(
      'not_found',
      `Checkpoint ${JSON.stringify(id)} is not in ${store.root}: it has been pruned, or was taken on another machine.`,
      'Use version control to see or undo the changes of that run.',
    );
  }

  const { version, entries, ...rest } = parse(file);
  if (version !== VERSION) {
    const message = `Checkpoint ${id} was taken by a newer version of dlg.`;
    throw new LedgerError('refused', message, 'Update dlg.');
  }
  return { ...rest, entries: new Map(entries) };
}

export function loadPair(store: Store, before: string, after: string): [Manifest, Manifest] {
  const earlier = loadManifest(store, before);
  const later = loadManifest(store, after);
  requireTakenOf(later.workdir, earlier);
  return [earlier, later];
}

function requireTakenOf(workdir: string, manifest: Manifest): void {
  if (manifest.workdir === workdir) return;
  throw new LedgerError(
    'invalid_input',
    `The earlier checkpoint is of ${manifest.workdir}, not of ${workdir}.`,
    'Use checkpoints of the same working directory.',
  );
}

function parse(file: string): StoredManifest {
  try {
    return JSON.parse(fs.readFileSync(file, 'utf8')) as StoredManifest;
  } catch (error) {
    throw asLedgerError(error, `The checkpoint ${file} cannot be read`);
  }
}
