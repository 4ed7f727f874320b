import type { StoredPreset } from '@/server/config/schema';
import type { Tool } from '../types';
import { choiceOf, type ModelChoice } from './choice';

const claudePresets = ['Opus', 'Sonnet'].flatMap((name) =>
  ['200k', '1m'].flatMap((context) =>
    ['low', 'medium', 'high'].map((effort) => {
      const model = name.toLowerCase();
      const key = `${model}-${context}-${effort}`;
      return choiceOf('claude', { key, label: `${name} (${effort})`, model, context, effort });
    }),
  ),
);

export const builtInPresets: Record<Tool, ModelChoice[]> = {
  claude: claudePresets,
  codex: [
    choiceOf('codex', {
      key: 'gpt-6-luna-200k-low',
      label: 'GPT-6 Luna (low)',
      model: 'gpt-6-luna',
      context: '200k',
      effort: 'low',
    }),
  ],
  // Aliases that Gemini CLI resolves itself, so they follow its releases.
  gemini: [
    choiceOf('gemini', { key: 'gemini-pro', label: 'Gemini Pro', model: 'pro' }),
    choiceOf('gemini', { key: 'gemini-flash', label: 'Gemini Flash', model: 'flash' }),
    choiceOf('gemini', {
      key: 'gemini-flash-lite',
      label: 'Gemini Flash-Lite',
      model: 'flash-lite',
    }),
  ],
  cursor: [],
  command: [],
};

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
