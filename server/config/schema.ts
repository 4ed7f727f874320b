import { z } from 'zod';
import { splitCommand } from '@/server/command-words';
import { participantName, reviewerNames } from './reviewer-names';

const WEEK_IN_SECONDS = 7 * 24 * 60 * 60;

/** It may become an argument of an approved command, so it must not be able to pose as a flag. */
export const modelKey = z
  .string()
  .max(200)
  .regex(/^(?!-)[^\s\p{Cc}]+$/u, 'a model is one word that does not start with "-"');

/** The name of a built-in one, or the person's own words. */
export const focus = z.string().trim().min(1).max(2000);

const command = z
  .string()
  .trim()
  .refine(namesProgram, 'a command starts with a program and closes every quote');

const timeoutSeconds = z
  .int()
  .min(1, 'must be at least a second')
  .max(WEEK_IN_SECONDS, 'must be at most a week');

const storedPreset = z.looseObject({
  agent: z.string().nullish(),
  key: modelKey,
  label: z.string().nullish(),
  context_label: z.string().nullish(),
  args: z.array(z.string()).nullish(),
  model: z.string().nullish(),
  context: z.string().nullish(),
  effort: z.string().nullish(),
});

export type StoredPreset = z.infer<typeof storedPreset>;

/** The Go program writes "" or 0 for a value that is not set. */
function unsetWhen<Schema extends z.ZodType>(
  zero: '' | 0,
  schema: Schema,
): z.ZodType<z.output<Schema> | null> {
  return z.preprocess((value) => (value === zero ? null : value), schema.nullable());
}

/** An entry of null removes the one that the layer below has. */
function byReviewer(value: z.ZodType<string>): z.ZodType<Record<string, string | null>> {
  return z.record(z.string(), unsetWhen('', value));
}

/** One settings file. A key that is absent or null is inherited; other keys are ignored. */
export const layerSchema = z
  .object({
    primary_name: unsetWhen('', participantName),
    primary_command: unsetWhen('', command),
    implement_command: unsetWhen('', command),
    implementer_commands: byReviewer(command).nullable(),
    primary_chat: unsetWhen('', participantName),
    default_analyse_model: unsetWhen('', modelKey),
    default_implement_model: unsetWhen('', modelKey),
    models: z.array(storedPreset).nullable(),
    model_list_command: unsetWhen('', command),

    secondary_names: reviewerNames.nullable(),
    secondary_with_code: reviewerNames.nullable(),
    secondary_commands: byReviewer(command).nullable(),
    reviewer_labels: byReviewer(z.string().trim().max(200)).nullable(),
    reviewer_focus: byReviewer(focus).nullable(),
    review_models: byReviewer(modelKey).nullable(),
    anonymous_reviewers: z.boolean().nullable(),

    cycle_rounds: unsetWhen(0, z.int().min(1, 'must be at least 1').max(3, 'must be at most 3')),
    cycle_max_cost_usd: z.number().positive('must be more than 0').nullable(),
    cycle_max_tokens: z.int().positive('must be more than 0').nullable(),
    primary_timeout_seconds: timeoutSeconds.nullable(),
    reviewer_timeout_seconds: timeoutSeconds.nullable(),
    max_concurrent_runs: z.int().min(1, 'must be at least 1').nullable(),
    keyless_runs_per_day: z.int().min(0).nullable(),
    question_deadline_seconds: z
      .int()
      .min(0)
      .max(52 * WEEK_IN_SECONDS, 'must be at most 52 weeks')
      .nullable(),
    plan_hook_waits: z.boolean().nullable(),
    checks: z.array(command).nullable(),
    implement_in_place: z.boolean().nullable(),
    notify_command: unsetWhen('', command),

    workdir: unsetWhen('', z.string()),
    copy_excludes: z.array(z.string().trim().min(1)).nullable(),
    copy_setup_command: unsetWhen('', command),
    runner_confirmed: z.array(command).nullable(),
    codex_plain_folder: unsetWhen('', z.string()),
    last_problem_id: unsetWhen(0, z.int().positive()),
    port: z.int().min(1).max(65_535).nullable(),
  })
  .partial();

export type Layer = z.infer<typeof layerSchema>;

export const projectOnlyKeys = {
  workdir: true,
  copy_excludes: true,
  copy_setup_command: true,
  runner_confirmed: true,
  codex_plain_folder: true,
  last_problem_id: true,
  port: true,
} as const;

export const globalLayerSchema = layerSchema.omit(projectOnlyKeys);

/** One line that names each offending key. */
export function describeIssues(error: z.ZodError): string {
  return error.issues
    .map(({ path, message }) => (path.length > 0 ? `${z.core.toDotPath(path)}: ` : '') + message)
    .join('; ');
}

function namesProgram(text: string): boolean {
  try {
    return Boolean(splitCommand(text)[0]);
  } catch {
    return false;
  }
}
