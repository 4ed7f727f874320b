import { z } from 'zod';
import { parseJsonOrNull } from '@/server/config/json-file';

const EVIDENCE_CHECKS = ['found', 'missing', 'noSuchLine', 'outside', 'unchecked'] as const;

const evidence = z.object({ ref: z.string(), check: z.enum(EVIDENCE_CHECKS) });

const field = z.object({
  name: z.string(),
  /** Empty for a field that takes any value. */
  values: z.array(z.string()),
  needEvidence: z.array(z.string()),
});

export type Evidence = z.infer<typeof evidence>;
export type Field = z.infer<typeof field>;

/** A redaction may have masked any part, and the rest must still be read. */
function part<T>(schema: z.ZodType<T>): z.ZodCatch<z.ZodOptional<z.ZodType<T>>> {
  return schema.optional().catch(undefined);
}

const word = part(z.string());
const foreign = part(z.record(z.string(), z.unknown()));

const details = z.object({
  /** The name that the writer claims. */
  as: word,
  idempotencyKey: word,

  slug: word,
  vocabulary: part(z.array(field)),
  key: word,
  title: word,
  kind: word,
  /** Field and value: those that were set, or the one that was allowed. */
  values: part(z.array(z.tuple([z.string(), z.string()]))),
  evidence: part(z.array(evidence)),
  successor: word,

  branch: word,
  commit: word,
  /** The agent's CLI, as the writing process saw it in its environment. */
  harness: word,

  /** What a chit export said and nothing here acts on, kept for the way back. */
  chit: part(z.object({ event: foreign, origin: foreign, meta: foreign })),
});

/** Everything that an entry says besides its message. It is a text, so that it can be redacted. */
export type Details = z.infer<typeof details>;

export function readDetails(json: string): Details {
  return parseJsonOrNull(details, json) ?? {};
}
