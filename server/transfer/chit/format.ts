import { z } from 'zod';
import { SLUG } from '@/server/worklogs/entry';
import { ENDINGS, entryId } from '@/server/worklogs/events';
import { utcTime } from '../time';

export const CHIT_VERSION = 1;

/** Whether a file's opening names chit's format. */
export function isChitHeader(opening: string): boolean {
  return /^\s*\{.*"ledger_export"\s*:/.test(opening);
}

export function toChitTime(at: string): string {
  return at.replace(/Z$/, '');
}

const words = z.array(z.string());
const valuesByField = z.record(z.string(), words.nullable()).nullish();

export const header = z.object({
  slug: z.string().regex(SLUG, 'must be up to 64 lower-case letters, digits and hyphens'),
  scope: z.string(),
  meta: z.looseObject({
    created: utcTime,
    created_by: z.string(),
    fields: valuesByField,
    field_order: words.nullish(),
    require_evidence: valuesByField,
    multi_fields: words.nullish(),
  }),
});

const common = z.looseObject({
  id: entryId,
  ts: utcTime,
  author: z.string(),
  origin: z
    .looseObject({
      host: z.string().optional(),
      cwd: z.string().optional(),
      pid: z.number().optional(),
      branch: z.string().optional(),
      head: z.string().optional(),
    })
    .default({}),
  text: z.string().default(''),
  key: z.string().optional(),
  evidence: words.default([]),
  idempotency_key: z.string().optional(),
  imported_from: z.string().optional(),
});

const lifecycle = common.extend({ type: z.literal('lifecycle'), successor: z.string().optional() });

export const event = z.discriminatedUnion('type', [
  common.extend({ type: z.literal('create') }),
  common.extend({
    type: z.literal('set'),
    key: z.string(),
    fields: z.record(z.string(), z.string()).default({}),
    rename: z.string().optional(),
  }),
  common.extend({ type: z.literal('note'), kind: z.string() }),
  common.extend({ type: z.literal('vocab'), field: z.string(), value: z.string() }),
  common.extend({ type: z.literal('rollup'), children: z.array(entryId) }),
  z.discriminatedUnion('lifecycle_kind', [
    lifecycle.extend({ lifecycle_kind: z.literal('close'), reason: z.enum(ENDINGS) }),
    lifecycle.extend({ lifecycle_kind: z.literal('superseded_by') }),
  ]),
]);

export type ChitHeader = z.infer<typeof header>;
export type ChitEvent = z.infer<typeof event>;
