import { z } from 'zod';
import { participantName } from '@/server/config/reviewer-names';
import { SLUG } from '@/server/worklogs/entry';
import { entryId } from '@/server/worklogs/events';
import { MOST_VALUES } from '@/server/worklogs/rules';
import { text } from './inputs';

const MOST_FIELDS = 20;
const FIELD_NAMING = 'a field is named by one word, such as status';

function line(longest: number): z.ZodString {
  return z
    .string()
    .trim()
    .min(1, 'must not be blank')
    .max(longest, `must be at most ${longest} characters`)
    .regex(/^[^\p{Cc}\p{Zl}\p{Zp}]*$/u, 'must be one line, with no control characters')
    .overwrite((value) => value.normalize().toWellFormed());
}

export const slug = z
  .string()
  .trim()
  .toLowerCase()
  .regex(SLUG, 'must be up to 64 letters, digits and hyphens, with no hyphen first');

export const id = z.string().trim().toLowerCase().pipe(entryId);
export const key = line(200);
export const kind = line(60).toLowerCase();
export const value = line(200);
export const field = z
  .string()
  .trim()
  .regex(/^\p{L}[\p{L}\p{N}_.-]{0,59}$/u, FIELD_NAMING);

export function byField<T>(schema: z.ZodType<T>): z.ZodType<Record<string, T>, Record<string, T>> {
  return z
    .record(field, schema, {
      error: ({ code }) => (code === 'invalid_key' ? FIELD_NAMING : undefined),
    })
    .refine((fields) => Object.keys(fields).length <= MOST_FIELDS, {
      error: `must have at most ${MOST_FIELDS} fields`,
    }) as z.ZodType<Record<string, T>, Record<string, T>>;
}

export const valuesByField = byField(z.array(line(60)).max(MOST_VALUES)).default({});
export const allowedValue = line(60);

export const evidence = z
  .array(line(500).regex(/^[a-z][\w-]*:\s*\S/i, 'must be like commit:HASH, file:PATH or run:NAME'))
  .max(20, 'must be at most 20 references')
  .default([]);

/** `log` may be left out while only one is open. */
export const onLog = z.object({ log: line(200).toLowerCase().optional() });

export const writer = z.object({
  as: participantName.optional(),
  idempotencyKey: line(200).optional(),
  process: z
    .object({
      cwd: z.string().max(4096),
      pid: z.int(),
      harness: z.enum(['claude', 'codex', 'gemini']),
    })
    .partial()
    .optional(),
});

export const writing = onLog.extend({ ...writer.shape, message: text.default('') });

export const limit = z.int().min(1).max(200, 'must be at most 200; page on for more');

export const reading = onLog.extend({
  cursor: id.optional(),
  key: key.optional(),
  kind: kind.optional(),
  as: participantName.optional(),
  values: z.array(line(300)).min(1).max(MOST_VALUES).optional(),
  limit: limit.default(50),
});
