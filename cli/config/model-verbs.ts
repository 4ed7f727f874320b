import type { ModelSpec } from '@/server/agents/models/choice';
import {
  effortWarnings,
  withBuiltInPresets,
  withoutPreset,
  withPreset,
} from '@/server/agents/models/preset-changes';
import type { Stage } from '@/server/agents/models/sources';
import { effective } from '@/server/agents/setup/changes';
import { noCommandFor } from '@/server/agents/setup/missing';
import { requirePrimaryModel } from '@/server/agents/setup/model-choices';
import { primaryOf } from '@/server/agents/setup/participants';
import { builtInToolNamed, builtInTools, toolNames } from '@/server/agents/tools';
import { shownCommand } from '@/server/config/shown-command';
import { LedgerError } from '@/server/errors';
import { applyChange } from './apply-change';
import { layersOf, settingsOf, type Target } from './target';
import { missingProgramWarnings, requireCommand, requireTool } from './typed-command';

export async function setDefaultModel(target: Target, stage: Stage, key: string): Promise<void> {
  await requirePrimaryModel(target.project, settingsOf(target), stage, key);
  await applyChange(target, () => ({ [`default_${stage}_model`]: key }));
}

export async function addModel(
  target: Target,
  key: string,
  label: string,
  contextLabel: string,
  rawArguments: string[],
  { tool, context, ...spec }: Partial<ModelSpec> & { tool?: string },
): Promise<void> {
  const agent = tool === undefined ? primaryAgent(target) : requireTool(tool);
  const preset = { key, label, contextLabel, rawArguments };
  const typed = { ...preset, ...spec, context: context?.toLowerCase() };
  await applyChange(
    target,
    (layers) => ({
      models: withPreset(effective(layers).models, agent, typed),
    }),
    effortWarnings(agent, spec.effort),
  );
}

export function removeModel(target: Target, key: string): Promise<void> {
  return applyChange(target, (layers) => {
    const { models, default_analyse_model, default_implement_model } = effective(layers);
    return {
      models: withoutPreset(models, key),
      ...(default_analyse_model === key && { default_analyse_model: 'none' }),
      ...(default_implement_model === key && { default_implement_model: 'none' }),
    };
  });
}

export async function initModels(target: Target, name = primaryAgent(target)): Promise<void> {
  const withPresets = toolNames.filter((each) => builtInTools[each].models.presets);
  const tool = builtInToolNamed(name);
  if (!tool || !withPresets.includes(tool)) {
    const fix = `Name a tool that has some: ${withPresets.join(', ')}.`;
    throw new LedgerError('invalid_input', `${name} has no built-in presets.`, fix);
  }

  await applyChange(target, (layers) => ({
    models: withBuiltInPresets(effective(layers).models, tool),
  }));
}

export async function setModelList(target: Target, typed: string): Promise<void> {
  const command = requireCommand(typed);
  const warnings = missingProgramWarnings(command, settingsOf(target).workdir);
  await applyChange(target, () => ({ model_list_command: command }), warnings);
}

export function unsetModelList(target: Target): Promise<void> {
  const globalVerb = shownCommand(null, 'config', '--global', 'unset-model-list');
  const warnings = layersOf(target).inherited.model_list_command
    ? [`The global settings have a list command, which stays. To remove it: ${globalVerb}`]
    : [];
  return applyChange(target, () => ({ model_list_command: null }), warnings);
}

/** What a preset of the primary is filed under. */
function primaryAgent(target: Target): string {
  const settings = settingsOf(target);
  const primary = primaryOf(settings);
  if (!primary?.tool) throw noCommandFor(target.project, settings);
  return builtInToolNamed(primary.tool) ?? primary.name;
}
