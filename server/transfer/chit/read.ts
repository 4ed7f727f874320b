import type { z } from 'zod';
import { limits, MEBIBYTE } from '@/server/limits';
import { sha256 } from '@/server/store/hashes';
import { linesOf, type Line } from '../log/read';
import { requireShallow } from '../parse-json';
import { refuseImport } from '../refusal';
import { CHIT_VERSION, event, header, type ChitEvent, type ChitHeader } from './format';

/** A log's row holds its whole vocabulary, and a key's row all its fields. */
const MOST_FIELDS = 100;
const MOST_VALUES = 2000;

export interface ChitExport extends ChitHeader {
  /** The first is a `create`. */
  events: ChitEvent[];
}

/** The whole file, checked. */
export async function readChit(file: string): Promise<ChitExport> {
  let opening: ChitHeader | undefined;
  const events = new Map<string, ChitEvent>();

  for await (const line of linesOf(file)) {
    if (!opening) opening = headerOf(line);
    else if ('ledger_export' in line.record) {
      throw refuseImport(`${line.place} starts a second export.`, 'Import one file at a time.');
    } else if (!isMergeMarker(line)) {
      const next = parse(line, event);
      if (events.has(next.id)) throw refuseImport(`${line.place} repeats the id ${next.id}.`);
      events.set(next.id, next);
    }
  }
  if (!opening || events.size === 0) throw refuseImport('The export has no events.');

  const chit = { ...opening, events: withCreation(opening, [...events.values()]) };
  requireSmallVocabulary(chit);
  return chit;
}

function headerOf(line: Line): ChitHeader {
  const version = 'ledger_export' in line.record ? line.record.ledger_export : undefined;
  if (version === CHIT_VERSION) return parse(line, header);

  throw refuseImport(
    `The export is not in chit's format ${CHIT_VERSION}, which is the one that this release reads.`,
    'Update Decision Ledger.',
  );
}

function isMergeMarker({ record }: Line): boolean {
  return 'type' in record && record.type === 'sync';
}

function parse<T>({ place, record }: Line, schema: z.ZodType<T>): T {
  requireShallow(place, record);

  const { text = '', ...rest } = record as { text?: unknown };
  const texts = [typeof text === 'string' ? text : '', JSON.stringify(rest)];
  if (texts.some((each) => Buffer.byteLength(each) > limits.textBytes)) {
    const most = `${limits.textBytes / MEBIBYTE} MiB`;
    throw refuseImport(`${place} is larger than the limit of ${most} for one text.`, 'Shorten it.');
  }

  const { data, error } = schema.safeParse(record);
  if (!error) return data;

  const [issue] = error.issues;
  const cause = [issue?.path.join('.'), issue?.message].filter(Boolean).join(': ');
  throw refuseImport(`${place} is not valid: ${cause.slice(0, 300)}.`);
}

/** The format does not promise a `create` event, and the header says all that one would. */
function withCreation({ slug, meta }: ChitHeader, events: ChitEvent[]): ChitEvent[] {
  if (events[0]?.type === 'create') return events;

  const id = sha256(slug + meta.created).slice(0, 10);
  const creation = { id, ts: meta.created, author: meta.created_by, origin: {} };
  return [{ ...creation, type: 'create', text: '', evidence: [] }, ...events];
}

function requireSmallVocabulary({ meta, events }: ChitExport): void {
  const fields = new Set([...Object.keys(meta.fields ?? {}), ...(meta.multi_fields ?? [])]);
  let values = Object.values(meta.fields ?? {}).flat().length;

  for (const each of events) {
    if (each.type === 'set') for (const name of Object.keys(each.fields)) fields.add(name);
    if (each.type === 'vocab') values += 1;
  }
  if (fields.size <= MOST_FIELDS && values <= MOST_VALUES) return;

  throw refuseImport(
    `The log is past the limit of ${MOST_FIELDS} fields and ${MOST_VALUES} declared values.`,
    'Take the others out of a copy of the file.',
  );
}
