import { readFile } from 'node:fs/promises';
import { z } from 'zod';
import { requireWithinTextLimit } from '@/server/limits';
import { DEFAULT_DOMAIN } from '@/server/memory/types';
import { parseJson, requireShallow } from '../parse-json';
import { refuseImport } from '../refusal';
import { zonedTime } from '../time';

const CORRECT_IT = 'Correct that in the file, and import it again.';

const word = z.string().trim().toLowerCase();
const id = word.min(1).max(100);
const link = word.nullish().transform((given) => given || null);
const texts = z
  .array(z.string())
  .nullish()
  .transform((given) => given ?? []);

const trailRecord = z.object({
  id,
  text: z.string(),
  constraints: texts,
  domain: z
    .string()
    .nullish()
    .transform((given) => given || DEFAULT_DOMAIN),
  evidence: texts,
  answer: z.string().nullish(),
  validated: z.boolean().default(false),
  status: word.pipe(z.enum(['active', 'superseded'])).default('active'),
  supersedes: link,
  superseded_by: link,
  created_at: zonedTime.transform((given) => new Date(given).toISOString()),
});

const store = z.object({ records: z.array(z.unknown()) });

export type TrailRecord = z.infer<typeof trailRecord>;

export async function readDecisiontrail(file: string): Promise<TrailRecord[]> {
  const { records } = check([], store, parseJson(await readFile(file)));
  const ids = new Set<string>();

  // One at a time, because a list of all the faults in a large file would not fit in memory.
  return records.map((given, index) => {
    requireShallow(`records[${index}]`, given);
    requireWithinTextLimit(`records[${index}]`, JSON.stringify(given));

    const record = check(['records', index], trailRecord, given);
    if (ids.has(record.id)) throw refuseImport(`Two records have the id ${record.id}.`, CORRECT_IT);
    ids.add(record.id);
    return record;
  });
}

function check<T>(path: PropertyKey[], schema: z.ZodType<T>, value: unknown): T {
  const { data, error } = schema.safeParse(value);
  if (!error) return data;

  const [issue] = error.issues;
  const place = z.core.toDotPath([...path, ...(issue?.path ?? [])]) || 'The file';
  throw refuseImport(`${place} is not as decisiontrail writes it: ${issue?.message}.`, CORRECT_IT);
}
