import { z } from 'zod';
import { POINT_KEY } from '@/machines/stance';

// The JSON that the Go program keeps inside text columns. It writes an empty list as null.

const words = z.string().default('');
const amount = z.number().nullish().catch(null);
const name = z.string().min(1).max(100);

function list<Item extends z.ZodType>(item: Item): z.ZodType<z.infer<Item>[]> {
  return z
    .array(item)
    .nullish()
    .transform((items) => items ?? []);
}

const option = z.object({
  title: words,
  description: words,
  evidence: list(z.object({ quote: words, source: words })),
});

const point = z.object({
  key: z.string().regex(POINT_KEY),
  topic: words,
  primary: words,
  positions: z.record(z.string(), z.string()).nullish(),
  status: z.enum(['agreed', 'disputed', 'open', 'decided']),
});

export const analysisBody = z.object({
  summary: words,
  changes: list(z.string()),
  questions: list(z.object({ question: z.string(), assumption: words })),
  subproblems: list(z.object({ title: words, context: words })),
  solution: option,
  alternatives: list(option),
  open_points: list(z.string()),
  points: list(point).refine((all) => new Set(all.map(({ key }) => key)).size === all.length),
});

export type GoAnalysis = z.infer<typeof analysisBody>;

export const handoffBody = z.object({
  to: name,
  analysis_id: z.int(),
  mode: z.enum(['full', 'delta']),
  text: z.string(),
});

export const answerMeta = z.object({
  analysis_id: z.int(),
  question_index: z.int(),
  answer: z.string(),
});

export const rulingMeta = z.object({ linked_answer_id: z.int() });

/** A contribution's meta, or the detail of a `usage` event. Its command is never read. */
export const runFacts = z.object({
  tool: z.enum(['codex', 'claude', 'gemini', 'cursor', 'command']).catch('command'),
  model: name.nullable().catch(null),
  op: z.enum(['analyse', 'review', 'finalise', 'implement']).catch('analyse'),
  failed: z.boolean().catch(false),
  shared: z.int().positive().catch(1),
  usage: z
    .object({
      cost_usd: amount,
      input_tokens: amount,
      output_tokens: amount,
      cache_read_tokens: amount,
      cache_write_tokens: amount,
      reasoning_output_tokens: amount,
      tool_calls: amount,
      turns: amount,
      duration_ms: amount,
      partial: z.boolean().catch(false),
      models: z.array(name).max(20).catch([]),
    })
    .optional(),
});

export type RunFacts = z.infer<typeof runFacts>;
