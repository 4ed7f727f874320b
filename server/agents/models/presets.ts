import { splitCommand } from '@/server/command-words';
import type { StoredPreset } from '@/server/config/schema';
import { descriptorOf } from '../tools';
import type { Tool } from '../types';
import { choiceOf, type ModelChoice } from './choice';

export function builtInPresets(tool: Tool): ModelChoice[] {
  const models = descriptorOf(tool)?.models;
  return models?.presets?.map((preset) => choiceOf(models, preset)) ?? [];
}

export function fromStored(preset: StoredPreset): ModelChoice {
  return {
    key: preset.key,
    label: preset.label || preset.key,
    contextLabel: preset.context_label ?? '',
    model: preset.model || null,
    context: preset.context || null,
    effort: preset.effort || null,
    args: preset.args ?? [],
  };
}

export function toStored(agent: string, choice: ModelChoice): StoredPreset {
  return {
    agent,
    key: choice.key,
    label: choice.label,
    context_label: choice.contextLabel,
    args: choice.args,
    model: choice.model ?? undefined,
    context: choice.context ?? undefined,
    effort: choice.effort ?? undefined,
  };
}

/** The output of a `model_list_command`: key, label, context and arguments, between tabs. */
export function readListedPresets(stdout: string): ModelChoice[] {
  const lines = stdout.split('\n').filter((line) => line.trim() !== '');

  return lines.map((line) => {
    const [key = '', label, contextLabel = '', args] = line.split('\t').map((cell) => cell.trim());
    if (args === undefined) {
      throw new Error(
        `"${key.slice(0, 60)}" is not key, label, context and arguments between tabs`,
      );
    }
    const unknown = { model: null, context: null, effort: null };
    return { key, label: label || key, contextLabel, ...unknown, args: splitCommand(args) };
  });
}
