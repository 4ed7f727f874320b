import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { splitCommand } from '@/server/command-words';
import { sha256 } from '@/server/store/hashes';
import type { Happening } from './journal';
import type { Layer } from './schema';

/** The workspace keeps these up by itself. */
const REMEMBERED = ['port', 'last_problem_id'];

/** Texts that events name anyway. Any other text could hold a secret, so it is never repeated. */
const NAMES = [
  'primary_name',
  'primary_chat',
  'secondary_names',
  'secondary_with_code',
  'default_analyse_model',
  'default_implement_model',
];

/** Storing one of these is what lets it run. */
const COMMANDS = [
  'primary_command',
  'implement_command',
  'implementer_commands',
  'model_list_command',
  'runner_confirmed',
  'checks',
  'copy_setup_command',
  'notify_command',
];

/** What storing `changes` in a layer amounts to, for the audit trail. */
export function describeChange(before: Layer, changes: Layer): Happening[] {
  return Object.entries<unknown>(changes).flatMap(([key, value]) => {
    const old = before[key as keyof Layer] ?? null;
    if (REMEMBERED.includes(key) || isDeepStrictEqual(old, value)) return [];

    const commands = COMMANDS.includes(key) ? commandChanges(key, old, value) : [];
    if (commands.length > 0) return commands;
    return [{ action: 'config:set', subject: key, reason: valueChange(key, old, value) }];
  });
}

function valueChange(key: string, old: unknown, value: unknown): string {
  if (value === null) return `Removed ${key}`;
  if (!NAMES.includes(key) && typeof value !== 'number' && typeof value !== 'boolean') {
    return `${old === null ? 'Set' : 'Changed'} ${key}`;
  }

  const shown = JSON.stringify(value);
  return old === null
    ? `Set ${key} to ${shown}`
    : `Changed ${key} from ${JSON.stringify(old)} to ${shown}`;
}

function commandChanges(subject: string, old: unknown, value: unknown): Happening[] {
  const [before, after] = [commandsIn(old), commandsIn(value)];
  const withdrawn = before.filter((command) => !after.includes(command));
  const approved = after.filter((command) => !before.includes(command));

  return [
    ...withdrawn.map((command) => ({
      action: 'policy:revoke',
      subject,
      reason: `Withdrew ${identify(command)}`,
    })),
    ...approved.map((command) => ({
      action: 'policy:grant',
      subject,
      reason: `Approved ${identify(command)}`,
    })),
  ];
}

function commandsIn(value: unknown): string[] {
  const all: unknown[] = value instanceof Object ? Object.values(value) : [value];
  return all.filter((each) => typeof each === 'string');
}

/** Arguments, and a leading `NAME=value`, may be secrets. The digest still tells commands apart. */
function identify(command: string): string {
  const [first = ''] = splitCommand(command);
  const program = /[=\s]/.test(first) ? '' : ` ${path.basename(first)}`;
  return `the${program} command whose SHA-256 starts ${sha256(command).slice(0, 12)}`;
}
