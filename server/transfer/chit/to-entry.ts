import type { Details, Field } from '@/server/worklogs/details';
import type { Entry } from '@/server/worklogs/entry';
import { toChitTime, type ChitEvent, type ChitHeader } from './format';

const READ_KEYS = ['id', 'ts', 'type', 'author', 'origin', 'text', 'key', 'evidence'];

/** The keys that each type adds. Any other is kept as it is. */
const KEYS_OF_TYPE = {
  create: [],
  set: ['fields', 'rename'],
  note: ['kind'],
  vocab: ['field', 'value'],
  rollup: ['children'],
  lifecycle: ['lifecycle_kind', 'successor'],
};

/** `idHere` gives the id that an event of the file has in this ledger. */
export function toEntry(
  header: ChitHeader,
  event: ChitEvent,
  idHere: (id: string) => string,
): Entry {
  const { type, text = event.text, data, details } = contentOf(header, event, idHere);
  const read = [...READ_KEYS, 'idempotency_key', ...KEYS_OF_TYPE[event.type]];
  const chit = {
    event: without(event, type === 'close' ? [...read, 'reason'] : read),
    origin: without(event.origin, ['host', 'cwd', 'pid', 'branch', 'head']),
    meta: details?.chit?.meta,
  };

  return {
    type,
    text,
    data: { source: event.id, ...data },
    details: {
      as: event.author,
      idempotencyKey: event.idempotency_key,
      key: event.key,
      // The files have moved on since, so a check now would blame the wrong author.
      evidence: event.evidence.map((ref) => ({ ref, check: 'unchecked' })),
      branch: event.origin.branch,
      commit: event.origin.head,
      ...details,
      chit: Object.values(chit).some(Boolean) ? chit : undefined,
    },
  };
}

function contentOf(
  header: ChitHeader,
  event: ChitEvent,
  idHere: (id: string) => string,
): Pick<Entry, 'type'> & Partial<Entry> {
  switch (event.type) {
    case 'create':
      return { type: 'create', text: event.text || header.scope, details: creationOf(header) };
    case 'set':
      return {
        type: 'set',
        details: { values: Object.entries(event.fields), title: event.rename },
      };
    case 'note':
      return { type: 'note', details: { kind: event.kind } };
    case 'vocab':
      return { type: 'vocab', details: { values: [[event.field, event.value]] } };
    case 'rollup':
      return { type: 'rollup', data: { children: event.children.map(idHere) } };
    case 'lifecycle': {
      const details = { successor: event.successor };
      return event.lifecycle_kind === 'close'
        ? { type: 'close', data: { ending: event.reason }, details }
        : { type: 'supersede', details };
    }
  }
}

function creationOf({ slug, meta }: ChitHeader): Details {
  const values = new Map(Object.entries(meta.fields ?? {}));
  const required = new Map(Object.entries(meta.require_evidence ?? {}));
  const names = [...(meta.field_order ?? []), ...values.keys(), ...(meta.multi_fields ?? [])];

  const vocabulary = [...new Set(names)].map((name): Field => ({
    name,
    values: values.get(name) ?? [],
    needEvidence: required.get(name) ?? [],
  }));
  const kept = without(meta, ['slug', 'scope', 'fields', 'field_order', 'require_evidence']);
  return { slug, vocabulary, chit: { meta: { ...kept, created: toChitTime(meta.created) } } };
}

function without(record: object, keys: string[]): Record<string, unknown> | undefined {
  const rest = Object.entries(record).filter(([key]) => !keys.includes(key));
  return rest.length > 0 ? Object.fromEntries(rest) : undefined;
}
