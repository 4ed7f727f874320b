import type { Dirent } from 'node:fs';
import { readdir, realpath, stat } from 'node:fs/promises';
import path from 'node:path';
import { LEDGER_FOLDER } from '@/server/config/project';
import { decodeText } from '@/server/encoding';
import { LedgerError, messageOf } from '@/server/errors';
import { limits, MEBIBYTE } from '@/server/limits';
import { readContent, type Obstacle } from '@/server/problems/quotes/project-file';
import { refuseImport } from '@/server/transfer/refusal';
import { isMarkdown, NOT_MARKDOWN } from './read/names';

export interface Skipped {
  file: string;
  reason: string;
}

export interface RecordFile {
  /** Relative to the folder, with forward slashes. */
  file: string;
  /** Absolute. */
  place: string;
  text: string;
}

type Entry = { file: string } | Skipped;

const MOST_ENTRIES = 50_000;
const NEVER_ENTERED = new Set(['.git', '.hg', '.svn', 'node_modules', LEDGER_FOLDER]);
const NAME_ORDER = new Intl.Collator('en', { numeric: true });
const TOO_LARGE = `larger than the limit of ${limits.textBytes / MEBIBYTE} MiB for one text`;
const NOT_TEXT = 'not UTF-8 text';
const OBSTACLES: Partial<Record<Obstacle, string>> = {
  tooLarge: TOO_LARGE,
  binary: NOT_TEXT,
  notAFile: 'not a regular file',
};

/** Every file under `location`, down to `depth` subfolders, or that one file. */
export async function* filesAt(
  location: string,
  depth = Infinity,
): AsyncGenerator<RecordFile | Skipped> {
  const { root, isFolder } = await resolve(location);
  const entries: AsyncIterable<Entry> | Entry[] = isFolder
    ? walk(root, '', depth)
    : [{ file: path.basename(root) }];
  let count = 0;
  let bytes = 0;

  for await (const entry of entries) {
    if (++count > MOST_ENTRIES) throw tooMuch(`${MOST_ENTRIES.toLocaleString('en')} files`);

    const place = isFolder ? path.join(root, entry.file) : root;
    const found = 'reason' in entry ? entry : await read(entry.file, place);
    if (!isFolder && 'reason' in found && found.reason === NOT_TEXT) {
      throw refuseImport(`${location} is ${NOT_TEXT}.`, 'Save it as UTF-8.');
    }
    bytes += 'text' in found ? Buffer.byteLength(found.text) : 0;
    if (bytes > limits.foreignImportBytes) {
      throw tooMuch(`${limits.foreignImportBytes / MEBIBYTE} MiB of Markdown`);
    }
    yield found;
  }
}

/** Null if it has gone, or can no longer be read. */
export async function fileAt(place: string): Promise<RecordFile | null> {
  const first = await filesAt(place, 0)
    .next()
    .catch(() => null);
  return first && !first.done && 'text' in first.value ? first.value : null;
}

async function resolve(location: string): Promise<{ root: string; isFolder: boolean }> {
  try {
    const root = await realpath(location);
    const isFolder = (await stat(root)).isDirectory();
    if (isFolder) await readdir(root);
    return { root, isFolder };
  } catch (error) {
    throw refuseImport(`${location} could not be read: ${messageOf(error)}.`, 'Check the path.');
  }
}

/** Links are not followed: one could loop, or bring in a file from anywhere on this machine. */
async function* walk(root: string, folder: string, depth: number): AsyncGenerator<Entry, void> {
  const entries = await readdir(path.join(root, folder), { withFileTypes: true }).catch(() => null);
  if (!entries) yield { file: folder, reason: 'a folder that cannot be read' };

  for (const entry of entries?.sort(byName) ?? []) {
    const file = path.posix.join(folder, entry.name);

    if (NEVER_ENTERED.has(entry.name) || (entry.isDirectory() && depth === 0)) continue;
    if (entry.isSymbolicLink()) yield { file, reason: 'a symbolic link' };
    else if (entry.isDirectory()) yield* walk(root, file, depth - 1);
    else yield isMarkdown(file) ? { file } : { file, reason: NOT_MARKDOWN };
  }
}

function byName(a: Dirent, b: Dirent): number {
  return NAME_ORDER.compare(a.name, b.name);
}

async function read(file: string, place: string): Promise<RecordFile | Skipped> {
  const content = await readContent(place, decodeText);
  if ('obstacle' in content) return { file, reason: OBSTACLES[content.obstacle] ?? 'unreadable' };
  if (Buffer.byteLength(content.text) > limits.textBytes) return { file, reason: TOO_LARGE };
  return { file, place, text: content.text };
}

function tooMuch(limit: string): LedgerError {
  return new LedgerError(
    'too_large',
    `The folder holds more than the limit of ${limit}.`,
    'Nothing was changed. Name a folder that holds only records, or its subfolders in turn.',
  );
}
