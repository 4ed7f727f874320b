import { z } from 'zod';
import { parseJsonOrNull } from '@/server/config/json-file';
import { LedgerError } from '@/server/errors';
import { MEBIBYTE } from '@/server/limits';
import type { Arrival } from '@/server/store/union';
import { gitFailure } from './git/failures';
import { askGit, linesOfGit, runGit, type GitPlace } from './git/run';

const MANIFEST = 'ledger.json';
const FORMAT = 'decision-ledger-sync';
const VERSION = 1;

/** Far below what hosts allow for a file, even at three bytes a character. */
const SEGMENT_CHARACTERS = 4 * MEBIBYTE;
const OUTGOING = 'refs/outgoing';

const manifest = z.object({
  format: z.literal(FORMAT),
  version: z.int(),
  /** The first commit of the project's own history, where that was known. */
  project: z
    .string()
    .regex(/^[0-9a-f]{40,64}$/)
    .nullable(),
  segments: z.int().min(0),
});

const anyObject = z.instanceof(Object);

export type Manifest = z.infer<typeof manifest>;

export interface Segment {
  file: string;
  blob: string;
}

export function emptyManifest(project: string | null): Manifest {
  return { format: FORMAT, version: VERSION, project, segments: 0 };
}

export async function readManifest(cache: GitPlace, commit: string): Promise<Manifest> {
  const json = await askGit(cache, 'cat-file', 'blob', `${commit}:${MANIFEST}`);
  const record = parseRecord(MANIFEST, json ?? '');

  if ('version' in record && Number(record.version) > VERSION) {
    const cause = 'The remote’s ledger was written by a newer Decision Ledger.';
    throw new LedgerError('refused', cause, 'Nothing was changed. Update Decision Ledger.');
  }
  const { data } = manifest.safeParse(record);
  if (!data) throw unreadable(`${MANIFEST} does not describe a ledger.`);
  return data;
}

/** Oldest first. Null if `commit` is more than `base` with segments added. */
export async function segmentsAdded(
  cache: GitPlace,
  base: string | null,
  commit: string,
): Promise<Segment[] | null> {
  if (base === commit) return [];

  const from = base ?? (await askGit(cache, 'hash-object', '-t', 'tree', '--stdin')) ?? '';
  const diff = await askGit(cache, 'diff-tree', '-r', '--no-renames', from, commit, '--', 'events');
  if (diff === null) return null;

  const added = [...diff.matchAll(/^:\d+ 100644 \w+ (\w+) A\t(events\/[\d/]+\.jsonl)$/gm)];
  if (base !== null && added.length !== diff.split('\n').filter(Boolean).length) return null;
  return added.map(([, blob = '', file = '']) => ({ file, blob }));
}

/** The numbers and events of segments, unchecked. */
export async function* readSegments(cache: GitPlace, segments: Segment[]): AsyncGenerator<Arrival> {
  if (segments.length === 0) return;

  const request = segments.map(({ blob }) => `${blob}\n`).join('');
  let index = -1;
  let number = 0;

  for await (const line of linesOfGit(cache, ['cat-file', '--batch=%(objectname)'], request)) {
    if (line === segments[index + 1]?.blob) {
      index += 1;
      number = 0;
      continue;
    }
    number += 1;
    if (line === '') continue;

    const place = `Line ${number} of ${segments[index]?.file}`;
    const record = parseRecord(place, line);
    yield 'numbering' in record
      ? { place, kind: 'number', value: record.numbering }
      : { place, kind: 'event', value: record };
  }
}

/** A commit in the cache that adds the records to `parent`, as new segments. */
export async function commitSegments(
  cache: GitPlace,
  parent: string | null,
  before: Manifest,
  records: Iterable<object>,
): Promise<string> {
  const input = importStream(parent, before, records);
  const result = await runGit(cache, ['fast-import', '--quiet', '--force', '--done'], { input });
  if (!result.ok) throw gitFailure('prepare the commit', result);
  return result.stdout.trim();
}

function* importStream(
  parent: string | null,
  before: Manifest,
  records: Iterable<object>,
): Generator<string> {
  const committer = `Decision Ledger <dlg@ledger.invalid> ${Math.floor(Date.now() / 1000)} +0000`;
  yield `commit ${OUTGOING}\nmark :1\ncommitter ${committer}\n${data('Add events\n')}`;
  if (parent) yield `from ${parent}\n`;

  let { segments } = before;
  for (const text of inSegments(records)) {
    segments += 1;
    yield inline(fileOfSegment(segments), text);
  }
  yield inline(MANIFEST, `${JSON.stringify({ ...before, segments })}\n`);
  yield '\nget-mark :1\ndone\n';
}

function* inSegments(records: Iterable<object>): Generator<string> {
  let text = '';
  for (const record of records) {
    const line = `${JSON.stringify(record)}\n`;
    if (text !== '' && text.length + line.length > SEGMENT_CHARACTERS) {
      yield text;
      text = '';
    }
    text += line;
  }
  if (text !== '') yield text;
}

/** A hundred to a folder, so that the trees which a push rewrites stay small. */
function fileOfSegment(number: number): string {
  const digits = String(number).padStart(8, '0');
  return `events/${digits.slice(0, 6)}/${digits}.jsonl`;
}

function inline(file: string, text: string): string {
  return `M 100644 inline ${file}\n${data(text)}`;
}

function data(text: string): string {
  return `data ${Buffer.byteLength(text)}\n${text}`;
}

function parseRecord(place: string, json: string): object {
  const record = parseJsonOrNull(anyObject, json);
  if (record) return record;
  throw unreadable(`${place} is missing, or is not a JSON object.`);
}

function unreadable(cause: string): LedgerError {
  return new LedgerError('invalid_input', cause, 'Nothing was changed.');
}
