import { layerFileOf, workdirOf, type Scope } from './layer-file';
import { readLayer } from './layers';
import type { Project } from './project';
import { withoutEntry } from './reviewer-names';
import type { Layer, StoredPreset } from './schema';

interface PrimarySettings {
  primary_name: string | null;
  primary_command: string | null;
  implement_command: string | null;
  /** The chat window that acts as the primary by copy and paste. The commands are then null. */
  primary_chat: string | null;
  default_analyse_model: string | null;
  default_implement_model: string | null;
  model_list_command: string | null;
}

/** What can be set for all projects at once. The keys are those of the settings files. */
export interface SharedSettings extends PrimarySettings {
  models: StoredPreset[];
  /** Agents other than the primary that may be sent a brief, by name. */
  implementer_commands: Record<string, string>;

  secondary_names: string[];
  secondary_with_code: string[];
  secondary_commands: Record<string, string>;
  reviewer_labels: Record<string, string>;
  reviewer_focus: Record<string, string>;
  review_models: Record<string, string>;
  anonymous_reviewers: boolean;

  cycle_rounds: number;
  cycle_max_cost_usd: number | null;
  cycle_max_tokens: number | null;
  primary_timeout_seconds: number;
  reviewer_timeout_seconds: number;
  max_concurrent_runs: number;
  keyless_runs_per_day: number;
  /** 0 for none. */
  question_deadline_seconds: number;
  /** A plan that leaves an agent's plan mode waits for the person in the workspace. */
  plan_hook_waits: boolean;
  checks: string[];
  /** Agents implement in the working directory itself, and not in a private copy of it. */
  implement_in_place: boolean;
  notify_command: string | null;
}

export interface Settings extends SharedSettings {
  workdir: string;
  /** Patterns, as in .gitignore, of what the private copy leaves out. */
  copy_excludes: string[];
  copy_setup_command: string | null;
  /** The exact texts of the runner commands that are approved for this project. */
  runner_confirmed: string[];
  codex_plain_folder: string | null;
  last_problem_id: number | null;
  port: number | null;
}

/** Built-in defaults, under the global file, under the project's file in its trust folder. */
export function readSettings(project: Project): Settings {
  const own = readLayer(layerFileOf(project, 'project'));

  return {
    ...mergeLayers(readLayer(layerFileOf(project, 'global')), own),
    workdir: workdirOf(project),
    copy_excludes: own.copy_excludes ?? [],
    copy_setup_command: own.copy_setup_command ?? null,
    runner_confirmed: own.runner_confirmed ?? [],
    codex_plain_folder: own.codex_plain_folder ?? null,
    last_problem_id: own.last_problem_id ?? null,
    port: own.port ?? null,
  };
}

/** The global scope leaves out the project's overrides, but keeps its folder and approvals. */
export function readSettingsAt(project: Project, scope: Scope): Settings {
  const settings = readSettings(project);
  if (scope === 'project') return settings;
  return { ...settings, ...mergeLayers(readLayer(layerFileOf(project, 'global'))) };
}

export function mergeLayers(global: Layer, own: Layer = {}): SharedSettings {
  const nearest = <Key extends keyof Layer>(key: Key): NonNullable<Layer[Key]> | null =>
    own[key] ?? global[key] ?? null;

  return {
    ...mergePrimary(global, own),
    models: nearest('models') ?? [],
    implementer_commands: mergeEntries(global.implementer_commands, own.implementer_commands),

    secondary_names: nearest('secondary_names') ?? [],
    secondary_with_code: nearest('secondary_with_code') ?? [],
    secondary_commands: mergeEntries(global.secondary_commands, own.secondary_commands),
    reviewer_labels: mergeEntries(global.reviewer_labels, own.reviewer_labels),
    reviewer_focus: mergeEntries(global.reviewer_focus, own.reviewer_focus),
    review_models: mergeEntries(global.review_models, own.review_models),
    anonymous_reviewers: nearest('anonymous_reviewers') ?? true,

    cycle_rounds: nearest('cycle_rounds') ?? 1,
    cycle_max_cost_usd: nearest('cycle_max_cost_usd'),
    cycle_max_tokens: nearest('cycle_max_tokens'),
    primary_timeout_seconds: nearest('primary_timeout_seconds') ?? 1800,
    reviewer_timeout_seconds: nearest('reviewer_timeout_seconds') ?? 600,
    max_concurrent_runs: nearest('max_concurrent_runs') ?? 4,
    keyless_runs_per_day: nearest('keyless_runs_per_day') ?? 20,
    question_deadline_seconds: nearest('question_deadline_seconds') ?? 0,
    plan_hook_waits: nearest('plan_hook_waits') ?? false,
    checks: nearest('checks') ?? [],
    implement_in_place: nearest('implement_in_place') ?? false,
    notify_command: nearest('notify_command'),
  };
}

export function primarySourceOf(project: Project): Scope | null {
  const scopes: Scope[] = ['project', 'global'];
  return scopes.find((scope) => definesPrimary(readLayer(layerFileOf(project, scope)))) ?? null;
}

export function definesPrimary(layer: Layer): boolean {
  return Boolean(layer.primary_command ?? layer.primary_chat);
}

/** A primary comes whole from one layer, so one tool never gets another's command or model. */
function mergePrimary(global: Layer, own: Layer): PrimarySettings {
  const source = definesPrimary(own) ? own : global;
  const chat = source.primary_chat ?? null;

  return {
    primary_name: chat ?? own.primary_name ?? source.primary_name ?? null,
    primary_command: chat ? null : (source.primary_command ?? null),
    implement_command: chat ? null : (source.implement_command ?? null),
    primary_chat: chat,
    default_analyse_model: own.default_analyse_model ?? source.default_analyse_model ?? null,
    default_implement_model: own.default_implement_model ?? source.default_implement_model ?? null,
    model_list_command: own.model_list_command ?? source.model_list_command ?? null,
  };
}

function mergeEntries(...maps: Layer['secondary_commands'][]): Record<string, string> {
  let merged: Record<string, string> = {};
  for (const [name, value] of maps.flatMap((map) => Object.entries(map ?? {}))) {
    merged = withoutEntry(merged, name);
    if (value !== null) merged[name] = value;
  }
  return merged;
}
