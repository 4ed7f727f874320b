import { LedgerError } from '@/server/errors';
import type { Author } from './journal';
import { layerFileOf, type Scope } from './layer-file';
import { checkChanges, readLayer, updateLayer } from './layers';
import type { Project } from './project';
import { projectOnlyKeys, type Layer } from './schema';
import { definesPrimary, readSettings, type Settings } from './settings';
import { shownCommand } from './shown-command';

/** The settings that shape no command, and so may be changed from outside a terminal. */
const preferenceKeys = [
  'primary_name',
  'primary_chat',
  'default_analyse_model',
  'default_implement_model',
  'secondary_names',
  'secondary_with_code',
  'reviewer_labels',
  'reviewer_focus',
  'review_models',
  'anonymous_reviewers',
  'cycle_rounds',
  'cycle_max_cost_usd',
  'cycle_max_tokens',
  'primary_timeout_seconds',
  'reviewer_timeout_seconds',
  'max_concurrent_runs',
  'keyless_runs_per_day',
  'question_deadline_seconds',
  'plan_hook_waits',
] as const satisfies (keyof Layer)[];

export type Preferences = Pick<Layer, (typeof preferenceKeys)[number]>;

const terminalVerbs = new Map([
  ['primary_command', ['set-primary', 'NAME', 'COMMAND']],
  ['implement_command', ['set-primary', 'NAME', 'COMMAND', 'IMPLEMENT_COMMAND']],
  ['secondary_commands', ['set-runner', 'NAME', 'COMMAND']],
  ['runner_confirmed', ['approve-runners']],
  ['workdir', ['set-workdir', 'FOLDER']],
  ['models', ['add-model', 'KEY', 'LABEL', 'CONTEXT', '--model', 'MODEL']],
  ['model_list_command', ['set-model-list', 'COMMAND']],
  ['codex_plain_folder', ['codex-folder', 'plain']],
  ['checks', ['set-check', 'COMMAND']],
  ['implement_in_place', ['implement-in', 'place']],
  ['copy_excludes', ['exclude-from-copy', 'PATTERN']],
  ['copy_setup_command', ['set-copy-setup', 'COMMAND']],
  ['notify_command', ['set-notify', 'COMMAND']],
]);

const inheritedKeys = {
  primary: [
    'primary_name',
    'primary_command',
    'implement_command',
    'primary_chat',
    'default_analyse_model',
    'default_implement_model',
    'model_list_command',
  ],
  reviewers: [
    'secondary_names',
    'secondary_with_code',
    'secondary_commands',
    'reviewer_labels',
    'reviewer_focus',
    'review_models',
  ],
} satisfies Record<string, (keyof Layer)[]>;

/** Null removes a value, so that the layer below shows again. A map replaces the scope's map. */
export async function updatePreferences(
  project: Project,
  scope: Scope,
  values: Record<string, unknown>,
  by?: Author,
): Promise<Settings> {
  const preferences = checkPreferences(project, scope, values);
  await updateLayer(layerFileOf(project, scope), () => preferences, by);
  return readSettings(project);
}

export function checkPreferences(
  project: Project,
  scope: Scope,
  values: Record<string, unknown>,
): Preferences {
  const refused = Object.keys(values).find((key) => !preferenceKeys.some((known) => known === key));
  if (refused !== undefined) throw refusal(project, scope, refused);
  return checkChanges(values);
}

/** The preferences that a layer sets itself; null where it inherits. */
export function preferencesIn(layer: Layer): Required<Preferences> {
  const entries = preferenceKeys.map((key) => [key, layer[key] ?? null]);
  return Object.fromEntries(entries) as Required<Preferences>;
}

export async function remember(
  project: Project,
  { port, last_problem_id }: Pick<Layer, 'port' | 'last_problem_id'>,
): Promise<void> {
  await updateLayer(layerFileOf(project, 'project'), () => ({ port, last_problem_id }));
}

/** Drops the project's own primary or reviewers. Inherited runners still need approval here. */
export async function inherit(
  project: Project,
  group: 'primary' | 'reviewers',
  by?: Author,
): Promise<void> {
  if (group === 'primary' && !definesPrimary(readLayer(layerFileOf(project, 'global')))) {
    throw new LedgerError(
      'refused',
      'There is no global primary to inherit.',
      `Set one first, for example: ${shownCommand(project, 'config', '--global', 'use', 'claude')}`,
    );
  }

  const removals = Object.fromEntries(inheritedKeys[group].map((key) => [key, null]));
  await updateLayer(layerFileOf(project, 'project'), () => removals, by);
}

function refusal(project: Project, scope: Scope, key: string): LedgerError {
  const verb = terminalVerbs.get(key);
  if (!verb) {
    return new LedgerError(
      'invalid_input',
      `${JSON.stringify(key)} is not a preference.`,
      `Use one of: ${preferenceKeys.join(', ')}.`,
    );
  }

  const flags = scope === 'global' && !(key in projectOnlyKeys) ? ['--global'] : [];
  return new LedgerError(
    'refused',
    `${key} shapes a command, so it can be set only in a terminal.`,
    `Run: ${shownCommand(project, 'config', ...flags, ...verb)}`,
  );
}
