import { z } from 'zod';

// The Go program's JSON, with the few fields that we add. Any other field fails a test.

const object = z.strictObject;
const [int, text, flag] = [z.int(), z.string(), z.boolean()];
const time = text.regex(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\+00:00$/);
const json = text.refine((value) => typeof JSON.parse(value) === 'object');
const status = z.enum(['open', 'deferred', 'selected', 'approved', 'sent']);
const handoffState = z.enum(['unsent', 'changed', 'sent', 'replied']);
const mode = z.enum(['full', 'delta']);

export const Id = object({ id: int.positive() });
export const Ok = object({ ok: z.literal(true) });
export const Started = object({ job_id: text.regex(/^[0-9a-f]{12}$/) });

export const Summary = object({
  id: int,
  parent_id: int.nullable(),
  title: text,
  status,
  state: text,
  open_disagreements: int,
});

const Line = object({
  name: text.optional(),
  runs: int,
  priced: int,
  failed: int.positive().optional(),
  cost_usd: z.number(),
  input_tokens: int,
  output_tokens: int,
  cache_read_tokens: int,
  cache_write_tokens: int,
  reasoning_output_tokens: int,
  tool_calls: int,
  turns: int,
  partial_runs: int.positive().optional(),
  token_runs: int,
  duration_ms: int,
});
const Cost = object({ total: Line, by_agent: z.array(Line), by_model: z.array(Line) });

export const Handoff = object({
  to: text,
  state: handoffState,
  mode,
  analysis_id: int,
  text,
  has_code: flag,
});

export const Status = object({
  unanswered_questions: int,
  id: int,
  title: text,
  status,
  state: text,
  next_step: text,
  round: int,
  points: int,
  settled: int,
  disputed: int,
  unclear: int,
  to_settle: z.array(z.string()),
  rounds_halted: z.boolean(),
  reviewers: z.array(object({ to: text, state: handoffState, mode })),
  waiting: z.array(text),
  to_send: z.array(text),
  new_replies: int,
  replies: z.array(object({ id: int, author: text, new: flag, parsed: flag })),
  cost: Cost.optional(),
});

export const Parsed = object({
  review_id: int,
  author: text,
  summary: text,
  solution: text,
  points: z.array(object({ key: text, stance: text, reason: text })),
  new: text,
  open: text,
  unclear: z.array(object({ key: text.nullable(), text, line: int })),
  warnings: z.array(text),
});

const row = { id: int, problem_id: int, created_at: time };
const links = { alternative_id: int.nullable(), contribution_id: int.nullable() };
const Evidence = object({ ...row, ...links, quote: text, source: text, author: text });

export const Detail = object({
  problem: object({
    id: int,
    parent_id: int.nullable(),
    title: text,
    context: text,
    author: text,
    created_at: time,
  }),
  status,
  state: text,
  ancestors: z.array(object({ id: int, title: text, context: text })),
  children: z.array(Summary),
  alternatives: z.array(
    object({ ...row, title: text, description: text, author: text, evidence: z.array(Evidence) }),
  ),
  general_evidence: z.array(Evidence),
  contributions: z.array(
    object({ ...row, author: text, kind: text, body: text, meta: json.nullable() }),
  ),
  disagreements: z.array(
    object({
      ...row,
      ...links,
      raised_by: text,
      summary: text,
      quote: text,
      recommendation: text.nullable(),
      recommendation_reason: text,
      status: z.enum(['open', 'resolved', 'deferred']),
      resolution: text.nullable(),
      resolution_note: text,
      resolved_alternative_id: int.nullable(),
      resolved_at: time.nullable(),
    }),
  ),
  selection: object({ ...row, alternative_id: int.nullable(), rationale: text }).nullable(),
  approval: object({ ...row, selection_id: int, note: text, sent_at: time.nullable() }).nullable(),
  approval_change: object({
    approved_alternative_id: int,
    latest_alternative_id: int,
    title_changed: flag,
    description_changed: flag,
  }).optional(),
  events: z.array(
    object({ id: int, ts: time, actor: text, action: text, problem_id: int, detail: json }),
  ),
  handoffs: z.array(Handoff).optional(),
  cost: Cost.optional(),
});

export const Job = object({
  id: Started.shape.job_id,
  kind: z.enum(['analyse', 'review', 'finalise', 'implement', 'cycle']),
  problem_ids: z.array(int),
  model: text,
  agent: text.optional(),
  state: z.enum(['running', 'done', 'failed', 'cancelled']),
  elapsed_ms: int.nonnegative(),
  output: text,
  error: text,
  fix: text.optional(),
  can_revert: flag,
  result: z.looseObject({}).nullable(),
  progress: object({ round: int, rounds: int, phase: text, agent: text }).nullable(),
  cost: Line.optional(),
});

export const Settings = z.looseObject({
  primary_name: text,
  primary_command: text,
  implement_command: text,
  workdir: text,
  secondary_names: z.array(text),
  secondary_with_code: z.array(text).min(1).nullable(),
  secondary_commands: z.record(text, text).nullable(),
  runner_confirmed: z.array(text).min(1).nullable(),
  default_analyse_model: text,
  cycle_rounds: int,
  last_problem_id: int,
});

const Agent = object({ name: text, primary: text, implement: text });

export const State = object({
  settings: Settings,
  problems: z.array(Summary.extend({ needs_you: flag.optional() })),
  ledger: text,
  agents: z.array(Agent).min(3),
});

const Model = object({
  key: text,
  label: text,
  context_label: text,
  model: text.optional(),
  context: text.optional(),
  effort: text.optional(),
});

export const Models = object({ models: z.array(Model), source: text, error: text, fixed: text });

export const Setup = object({
  agents: z.array(Agent.extend({ installed: flag, path: text, models: z.array(Model) })),
  primary_source: z.enum(['project', 'global', 'not configured']),
  configured: flag,
  installed: flag,
  tool: text,
  project_keys: z.record(text, z.literal(true)),
  global_settings: z.looseObject({ primary_command: text, secondary_names: z.array(text) }),
  global_configured: flag,
  global_path: text,
  project: text,
  plain_folder: flag,
  standard_codex_analysis: flag,
  codex_plain_folder_enabled: flag,
});

export const About = object({ current: text, development: flag, executable: text });
