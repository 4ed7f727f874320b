import { join } from 'shlex';
import { approveRunners, setFocus, setRunner, unsetRunner } from '@/server/agents/setup/changes';
import { builtInCommands } from '@/server/agents/setup/detect';
import { reviewersOf } from '@/server/agents/setup/participants';
import { builtInToolNamed } from '@/server/agents/tools';
import { entryFor } from '@/server/config/reviewer-names';
import { readSettings } from '@/server/config/settings';
import { shownCommand } from '@/server/config/shown-command';
import { LedgerError } from '@/server/errors';
import { print } from '../output';
import { applyChange } from './apply-change';
import { printBilling } from './primary-verbs';
import { requireProject, settingsOf, type Target } from './target';
import { readCommandWarnings, requireCommand } from './typed-command';

/** One word is a whole command line, several are its words, and none leaves the name as the tool. */
export async function saveRunner(target: Target, name: string, words: string[]): Promise<void> {
  if (name.startsWith('-') || (words.length === 0 && !builtInToolNamed(name))) {
    throw new LedgerError(
      'invalid_input',
      name.startsWith('-')
        ? `${name} is a flag, not a reviewer's name.`
        : `${name} is not a built-in tool, so it needs a command.`,
      'Give the name, and then the program with its arguments.',
    );
  }

  const typed = words.length > 1 ? join(words) : (words[0] ?? name);
  const tool = builtInToolNamed(typed);
  const command = tool
    ? builtInCommands(tool, { mayRunCommands: false }).read
    : requireCommand(typed);

  if (tool) printBilling(tool);
  const change = setRunner(name, command, { approve: target.project !== null });
  await applyChange(target, change, readCommandWarnings(command, settingsOf(target).workdir));

  if (!target.project) {
    print(
      `In each project that may use it, run: ${shownCommand(null, 'config', 'approve-runners')}`,
    );
  }
}

export function removeRunner(target: Target, name: string): Promise<void> {
  return applyChange(target, unsetRunner(name));
}

export async function approveInherited(target: Target): Promise<void> {
  const settings = readSettings(requireProject(target, 'The approval of runners'));
  const waiting = reviewersOf(settings).filter(({ runner }) => runner === 'unapproved');
  if (waiting.length === 0) return print('No runner is waiting for approval.');

  const commands = waiting.flatMap(({ name }) => entryFor(settings.secondary_commands, name) ?? []);
  const warnings = new Set(commands.flatMap((text) => readCommandWarnings(text, settings.workdir)));

  print(`To run in ${settings.workdir}: ${waiting.map(({ name }) => name).join(', ')}`);
  await applyChange(target, approveRunners(commands), [...warnings]);
}

export function setReviewers(target: Target, names: string[]): Promise<void> {
  const listed = names.flatMap((name) => name.split(',')).filter((name) => name.trim() !== '');
  return applyChange(target, () => ({ secondary_names: listed }));
}

export function saveFocus(target: Target, name: string, words: string[]): Promise<void> {
  return applyChange(target, setFocus(name, words.join(' ').trim()));
}

export function setPlanHook(target: Target, mode: string): Promise<void> {
  return applyChange(target, () => ({ plan_hook_waits: mode === 'wait' }));
}
