import { LedgerError } from '@/server/errors';
import { fromJson } from '@/server/store/db';
import type { LogEntry, WorkLog } from '@/server/store/generated/client';
import { textOf } from '@/server/store/log';
import type { Rows } from '@/server/store/rows';
import { requireNonePending } from '@/server/store/tombstones';
import type { Details, Field } from '@/server/worklogs/details';
import type { EntryData, EntryType } from '@/server/worklogs/entry';
import { mergeVocabularies } from '@/server/worklogs/vocabulary';
import { alphabetical, jsonLine } from '../json-line';
import { CHIT_VERSION, toChitTime } from './format';

/** The format has a place for these, and they never leave this machine. */
const NO_PLACE = { cwd: '', host: '', pid: 0 };

interface Stored {
  row: LogEntry;
  details: Details;
  text: string;
}

/** The whole log, in fold order. */
export async function exportChit(db: Rows, log: WorkLog): Promise<string> {
  await requireNonePending(db);

  const rows = await db.logEntry.findMany({
    where: { logUid: log.uid },
    orderBy: { position: 'asc' },
  });

  // Two clones that each imported an entry hold it twice, under one id.
  const entries = new Map<string, Stored>();
  for (const row of rows) {
    if (entries.has(row.id)) continue;
    const isWhole = row.length === row.opening.length;
    const text = isWhole ? row.opening : await textOf(db, row.eventId, 'text');
    entries.set(row.id, { row, text, details: fromJson(row.details) });
  }

  const all = [...entries.values()];
  const [first] = all;
  if (!first) {
    const message = `Nothing has been written to ${log.slug} yet.`;
    throw new LedgerError('not_found', message, 'Export it once it has an entry.');
  }

  const events = all.map((entry) => eventOf(entry, first.text));
  return [headerOf(log, first, all), ...events].map(jsonLine).join('');
}

function headerOf({ slug }: WorkLog, first: Stored, all: Stored[]): object {
  const { text: scope, details, row } = first;
  const kept = details.chit?.meta;
  const multiFields: unknown[] = Array.isArray(kept?.multi_fields) ? kept.multi_fields : [];

  // Values that were added later are events of their own.
  const declared = mergeVocabularies(
    [],
    all.flatMap((entry) => entry.details.vocabulary ?? []),
  );
  const fields = declared.filter(({ name }) => !multiFields.includes(name));
  const required = declared.filter(({ needEvidence }) => needEvidence.length > 0);
  const byName = (list: Field[], part: 'values' | 'needEvidence'): object =>
    alphabetical(Object.fromEntries(list.map((field) => [field.name, field[part]])));

  const meta = {
    slug,
    scope,
    created: toChitTime(row.at),
    ...(kept ?? { created_by: authorOf(first), base: details.commit }),
    fields: byName(fields, 'values'),
    require_evidence: required.length > 0 ? byName(required, 'needEvidence') : undefined,
    field_order: fields.map(({ name }) => name),
  };
  return { ledger_export: CHIT_VERSION, slug, scope, meta };
}

function eventOf(entry: Stored, scope: string): object {
  const { row, details, text } = entry;
  const { branch = '', commit: head = '', evidence = [], chit } = details;
  const isInHeader = row.type === 'create' && text === scope;

  return alphabetical({
    ...chit?.event,
    id: row.id,
    ts: toChitTime(row.at),
    author: authorOf(entry),
    origin: alphabetical({ ...chit?.origin, ...NO_PLACE, branch, head }),
    text: isInHeader ? undefined : text || undefined,
    key: details.key,
    evidence: evidence.length > 0 ? evidence.map(({ ref }) => ref) : undefined,
    idempotency_key: details.idempotencyKey,
    ...contentOf(entry),
  });
}

function contentOf({ row, details }: Stored): object {
  const { values = [], title: rename, kind = 'note', successor } = details;
  const { children, ending: reason } = fromJson<EntryData>(row.data);
  const fields = values.length > 0 ? alphabetical(Object.fromEntries(values)) : undefined;
  const [field, value] = values[0] ?? [];

  return {
    create: { type: 'create' },
    set: { type: 'set', fields, rename },
    note: { type: 'note', kind },
    vocab: { type: 'vocab', field, value },
    rollup: { type: 'rollup', children },
    close: { type: 'lifecycle', lifecycle_kind: 'close', reason, successor },
    supersede: { type: 'lifecycle', lifecycle_kind: 'superseded_by', successor },
  }[row.type as EntryType];
}

function authorOf({ row, details }: Stored): string {
  return details.as ?? (row.authority === 'person' ? 'user' : row.authority);
}
