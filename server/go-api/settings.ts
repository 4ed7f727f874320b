import type { ModelList } from '@/server/agents/models/catalog';
import type { ModelChoice } from '@/server/agents/models/choice';
import type { Author } from '@/server/config/journal';
import type { Scope } from '@/server/config/layer-file';
import { checkChanges } from '@/server/config/layers';
import { remember } from '@/server/config/preferences';
import type { Project } from '@/server/config/project';
import { readSettings, type Settings, type SharedSettings } from '@/server/config/settings';

export type GoSettings = Record<string, unknown>;

export interface GoModel {
  key: string;
  label: string;
  context_label: string;
  model?: string;
  context?: string;
  effort?: string;
}

export interface GoModels {
  models: GoModel[];
  source: string;
  error: string;
  /** The model that the command names itself, or empty. */
  fixed: string;
}

const TEXTS = [
  'primary_name',
  'primary_command',
  'implement_command',
  'default_analyse_model',
  'default_implement_model',
  'model_list_command',
  'codex_plain_folder',
] as const;

const COLLECTIONS = [
  'models',
  'secondary_with_code',
  'secondary_commands',
  'runner_confirmed',
  'reviewer_labels',
  'reviewer_focus',
  'review_models',
] as const;

/** The Go program shows an unset text as "", number as 0, and list or map as null. */
export function goSettings(settings: SharedSettings & Partial<Settings>): GoSettings {
  const shown: GoSettings = { ...settings, last_problem_id: settings.last_problem_id ?? 0 };

  for (const key of TEXTS) shown[key] ??= '';
  for (const key of COLLECTIONS) {
    if (Object.keys(settings[key] ?? {}).length === 0) shown[key] = null;
  }
  return shown;
}

/** There the last problem is a setting like any other. Here it is remembered, not preferred. */
export async function saveGoSettings(
  project: Project,
  scope: Scope,
  { last_problem_id, ...preferences }: Record<string, unknown>,
  by: Author,
): Promise<GoSettings> {
  const remembered = checkChanges({ last_problem_id });
  // Loaded late: it can start programs, and every note loads this file.
  const { savePreferences } = await import('@/server/agents/setup/model-choices');
  await savePreferences(project, scope, preferences, by);
  await remember(project, remembered);
  return goSettings(readSettings(project));
}

export function goModels({ models, source, error, fixed }: ModelList): GoModels {
  return { models: models.map(goModel), source, error: error ?? '', fixed: fixed ?? '' };
}

export function goModel(choice: ModelChoice): GoModel {
  return {
    key: choice.key,
    label: choice.label,
    context_label: choice.contextLabel,
    model: choice.model ?? undefined,
    context: choice.context ?? undefined,
    effort: choice.effort ?? undefined,
  };
}
