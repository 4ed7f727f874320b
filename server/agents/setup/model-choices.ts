import type { Author } from '@/server/config/journal';
import type { Scope } from '@/server/config/layer-file';
import { checkPreferences, updatePreferences } from '@/server/config/preferences';
import type { Project } from '@/server/config/project';
import { entryFor } from '@/server/config/reviewer-names';
import { readSettingsAt, type Settings } from '@/server/config/settings';
import { findModel, listModels, type ModelList, type ModelSource } from '../models/catalog';
import { NO_MODEL } from '../models/choice';
import { fixedModelOf } from '../models/fixed';
import { primarySource, reviewerSource, type ModelSettings, type Stage } from '../models/sources';
import { noCommandFor, noRunnerFor, requireOwnModel, unknownModel } from './missing';
import { primaryOf } from './participants';

export interface ModelQuery {
  /** The primary when left out. */
  reviewer?: string;
  stage?: Stage;
  scope?: Scope;
  refresh?: boolean;
}

/** Empty for a participant that works by copy and paste. */
export async function modelsFor(project: Project, query: ModelQuery = {}): Promise<ModelList> {
  const settings = readSettingsAt(project, query.scope ?? 'project');
  const source = query.reviewer
    ? reviewerSource(settings, query.reviewer)
    : primarySource(settings, query.stage ?? 'analyse');

  if (!source) return { models: [], source: 'presets', error: null, fixed: null };
  return listModels(source, query.refresh);
}

/** `updatePreferences`, after checking each newly chosen model against its tool's list. */
export async function savePreferences(
  project: Project,
  scope: Scope,
  values: Record<string, unknown>,
  by?: Author,
): Promise<Settings> {
  const preferences = checkPreferences(project, scope, values);
  const settings = readSettingsAt(project, scope);

  for (const stage of ['analyse', 'implement'] as const) {
    const key = preferences[`default_${stage}_model`];
    if (key && key !== settings[`default_${stage}_model`]) {
      await requirePrimaryModel(project, settings, stage, key);
    }
  }

  for (const [name, key] of Object.entries(preferences.review_models ?? {})) {
    if (!key || key === NO_MODEL || key === entryFor(settings.review_models, name)) continue;

    const source = reviewerSource(settings, name);
    if (!source) throw noRunnerFor(project, name);
    await requireModel(project, name, source, key, ['--reviewer', name]);
  }

  return updatePreferences(project, scope, values, by);
}

export async function requirePrimaryModel(
  project: Project | null,
  settings: ModelSettings,
  stage: Stage,
  key: string,
): Promise<void> {
  if (key === NO_MODEL) return;

  const primary = primaryOf(settings);
  const source = primarySource(settings, stage);
  if (!primary || !source) throw noCommandFor(project, settings);
  await requireModel(project, primary.name, source, key, []);
}

async function requireModel(
  project: Project | null,
  name: string,
  source: ModelSource,
  key: string,
  listedBy: string[],
): Promise<void> {
  const fixed = fixedModelOf(source.argv);
  if (fixed) return requireOwnModel(name, fixed, key);

  if (!(await findModel(source, key, { isSavedDefault: false }))) {
    throw unknownModel(project, name, key, listedBy);
  }
}
