import path from 'node:path';
import { splitCommand } from '@/server/command-words';
import { entryFor, sameName } from '@/server/config/reviewer-names';
import type { Settings, SharedSettings } from '@/server/config/settings';
import { accessOf } from '../acp/access';
import { NO_MODEL } from '../models/choice';
import { fixedModelOf } from '../models/fixed';
import { descriptorFor, descriptorOf, toolOf } from '../tools';
import type { Tool } from '../types';

export interface Primary {
  kind: 'command' | 'chat';
  name: string;
  tool: Tool | null;
}

export interface Reviewer {
  name: string;
  /** The name, unless the person has given it a label. */
  label: string;
  /** What it is asked to look at above all; null for everything alike. */
  focus: string | null;
  /** It can open the project itself, so `path:line` serves instead of quoted code. */
  hasCode: boolean;
  runner: 'none' | 'unapproved' | 'approved';
  tool: Tool | null;
  /** The model that its runner uses by default; null for the tool's own choice. */
  model: string | null;
  /** It has the primary's tool and model, so its agreement is no second opinion. */
  sameAsPrimary: boolean;
}

export function primaryOf(settings: SharedSettings): Primary | null {
  if (settings.primary_chat) return { kind: 'chat', name: settings.primary_chat, tool: null };
  if (!settings.primary_command) return null;

  const argv = splitCommand(settings.primary_command);
  const name = settings.primary_name ?? path.basename(argv[0] ?? '');
  return { kind: 'command', name, tool: toolOf(argv) };
}

export function reviewersOf(settings: Settings): Reviewer[] {
  return settings.secondary_names.map((name) => {
    const command = entryFor(settings.secondary_commands, name);
    const model = command ? modelOf(command, entryFor(settings.review_models, name)) : null;

    return {
      name,
      label: entryFor(settings.reviewer_labels, name) ?? name,
      focus: entryFor(settings.reviewer_focus, name),
      hasCode: settings.secondary_with_code.some((other) => sameName(other, name)),
      runner: runnerState(settings, command),
      tool: command ? toolOf(splitCommand(command)) : null,
      model,
      sameAsPrimary: command
        ? runsLikePrimary(settings, command, model)
        : sameName(name, settings.primary_chat ?? ''),
    };
  });
}

/** Read off the saved command. Null when the command does not settle it. */
export function implementMayRunCommands(settings: SharedSettings): boolean | null {
  const argv = splitCommand(settings.implement_command ?? '');
  return descriptorFor(argv)?.mayRunCommands(argv) ?? (accessOf(argv) === 'run' || null);
}

function runnerState(settings: Settings, command: string | null): Reviewer['runner'] {
  if (!command) return 'none';
  return settings.runner_confirmed.includes(command) ? 'approved' : 'unapproved';
}

function modelOf(command: string, saved: string | null): string | null {
  return fixedModelOf(splitCommand(command)) ?? (saved === NO_MODEL ? null : saved);
}

function runsLikePrimary(settings: Settings, command: string, model: string | null): boolean {
  const primary = settings.primary_command;
  if (!primary || model !== modelOf(primary, settings.default_analyse_model)) return false;
  return isSameTool(primary, command);
}

/** Any other program than a built-in tool is the same only if its whole command is. */
export function isSameTool(first: string | null, second: string): boolean {
  if (!first) return false;

  const tool = toolOf(splitCommand(second));
  return descriptorOf(tool) ? tool === toolOf(splitCommand(first)) : first === second;
}
