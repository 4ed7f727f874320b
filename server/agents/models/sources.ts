import { splitCommand } from '@/server/command-words';
import { entryFor, sameName } from '@/server/config/reviewer-names';
import type { StoredPreset } from '@/server/config/schema';
import type { Settings, SharedSettings } from '@/server/config/settings';
import { descriptorOf, toolOf } from '../tools';
import type { ModelSource } from './catalog';

export type Stage = 'analyse' | 'implement';

export type ModelSettings = SharedSettings & Pick<Settings, 'workdir' | 'runner_confirmed'>;

/** Null when the stage has no command. */
export function primarySource(settings: ModelSettings, stage: Stage): ModelSource | null {
  const command = stage === 'analyse' ? settings.primary_command : settings.implement_command;
  if (!command) return null;

  const argv = splitCommand(command);
  const name = settings.primary_name ?? '';
  return {
    argv,
    workdir: settings.workdir,
    approved: true,
    presets: settings.models.filter((preset) => !preset.agent || belongsTo(preset, argv, name)),
    listCommand: settings.model_list_command,
  };
}

/** Null when the reviewer has no runner. */
export function reviewerSource(settings: ModelSettings, name: string): ModelSource | null {
  const command = entryFor(settings.secondary_commands, name);
  if (!command) return null;
  return sourceOf(settings, name, command, settings.runner_confirmed.includes(command));
}

/** Null when no agent besides the primary implements under that name. */
export function implementerSource(settings: ModelSettings, name: string): ModelSource | null {
  const command = entryFor(settings.implementer_commands, name);
  return command ? sourceOf(settings, name, command, true) : null;
}

function sourceOf(
  settings: ModelSettings,
  name: string,
  command: string,
  approved: boolean,
): ModelSource {
  const argv = splitCommand(command);
  return {
    argv,
    workdir: settings.workdir,
    approved,
    presets: settings.models.filter((preset) => belongsTo(preset, argv, name)),
    listCommand: null,
  };
}

/** A preset names a built-in tool or, for any other program, the participant that runs it. */
function belongsTo({ agent }: StoredPreset, argv: string[], name: string): boolean {
  const tool = toolOf(argv);
  return sameName(agent ?? '', descriptorOf(tool) ? tool : name);
}
