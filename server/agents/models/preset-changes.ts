import type { StoredPreset } from '@/server/config/schema';
import { LedgerError } from '@/server/errors';
import { descriptorOf, type BuiltInTool } from '../tools';
import { NO_MODEL, type ModelSpec } from './choice';
import { builtInPresets, toStored } from './presets';

interface NewPreset extends Partial<ModelSpec> {
  key: string;
  label: string;
  contextLabel: string;
  rawArguments: string[];
}

const RAW_FIX = "Leave it out, or give the program's own arguments after `--`.";

/** `agent` is a built-in tool, or else the name of a participant that runs another program. */
export function withPreset(
  presets: StoredPreset[],
  agent: string,
  preset: NewPreset,
): StoredPreset[] {
  const { key, label, contextLabel, model, context, effort, rawArguments } = preset;
  if (key === NO_MODEL) {
    throw new LedgerError('invalid_input', '"none" selects the bare command.', 'Use another key.');
  }

  const args = [...templateArguments(agent, preset), ...rawArguments];
  if (args.length === 0) {
    const fix = "Give --model, or the program's own arguments after `--`.";
    throw new LedgerError('invalid_input', 'The preset would select no model.', fix);
  }

  return [
    ...presets.filter((other) => other.key !== key),
    { agent, key, label, context_label: contextLabel, args, model, context, effort },
  ];
}

export function effortWarnings(agent: string, effort: string | undefined): string[] {
  const known = descriptorOf(agent)?.models.efforts;
  if (!effort || !known || known.includes(effort)) return [];
  return [
    `${agent} may not know the effort ${JSON.stringify(effort)}. Known: ${known.join(', ')}.`,
  ];
}

export function withoutPreset(presets: StoredPreset[], key: string): StoredPreset[] {
  const rest = presets.filter((preset) => preset.key !== key);
  if (rest.length < presets.length) return rest;

  const saved = presets.map((preset) => preset.key).join(', ') || 'none';
  const fix = `Built-in and listed models cannot be removed. Saved presets: ${saved}.`;
  throw new LedgerError('not_found', `There is no saved preset ${JSON.stringify(key)}.`, fix);
}

/** A preset that is already saved stays as the person left it. */
export function withBuiltInPresets(presets: StoredPreset[], tool: BuiltInTool): StoredPreset[] {
  const missing = builtInPresets(tool).filter(({ key }) => !presets.some((own) => own.key === key));
  return [...presets, ...missing.map((choice) => toStored(tool, choice))];
}

function templateArguments(agent: string, { model, context, effort }: NewPreset): string[] {
  if (!model && !context && !effort) return [];
  if (!model) throw invalid('--context and --effort need --model.', 'Add --model.');
  const descriptor = descriptorOf(agent);
  if (!descriptor) {
    throw invalid(`How ${agent} takes a model is not known, so --model cannot be used.`, RAW_FIX);
  }

  const { label, models } = descriptor;
  if (context && !models.contexts?.includes(context)) {
    throw invalid(`${label} has no argument for a context of ${context}.`, RAW_FIX);
  }
  if (effort && !models.efforts) {
    throw invalid(`${label} has no argument for effort.`, RAW_FIX);
  }
  return models.arguments({ model, context, effort });
}

function invalid(cause: string, fix: string): LedgerError {
  return new LedgerError('invalid_input', cause, fix);
}
