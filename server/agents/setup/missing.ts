import type { Project } from '@/server/config/project';
import type { SharedSettings } from '@/server/config/settings';
import { shownCommand } from '@/server/config/shown-command';
import { LedgerError } from '@/server/errors';
import { NO_MODEL } from '../models/choice';
import { builtInToolNamed } from '../tools';
import { suggestedTool } from './detect';
import { primaryOf } from './participants';

/** Why the primary has no command for a stage. */
export function noCommandFor(project: Project | null, settings: SharedSettings): LedgerError {
  const primary = primaryOf(settings);
  const scope = project ? [] : ['--global'];
  const use = (tool: string): string => shownCommand(project, 'config', ...scope, 'use', tool);

  if (!primary) {
    return new LedgerError(
      'not_configured',
      'No primary agent is configured.',
      `Choose one in a terminal: ${use(suggestedTool())}`,
    );
  }
  if (primary.kind === 'chat') {
    return new LedgerError(
      'not_configured',
      `The primary, ${primary.name}, is a chat window and has no command to run.`,
      `Copy the prompt and paste the answer, or choose a CLI: ${use(suggestedTool())}`,
    );
  }

  const tool = builtInToolNamed(primary.tool ?? '');
  const commands = [primary.name, settings.primary_command ?? '', 'IMPLEMENT_COMMAND'];
  const setPrimary = shownCommand(project, 'config', ...scope, 'set-primary', ...commands);
  return new LedgerError(
    'not_configured',
    `${primary.name} has no command for implementing.`,
    `Set one in a terminal: ${tool ? use(tool) : setPrimary}`,
  );
}

export function noRunnerFor(project: Project, name: string): LedgerError {
  const command = shownCommand(project, 'config', 'set-runner', name, suggestedTool(name));
  return new LedgerError(
    'not_configured',
    `${name} has no runner.`,
    `Copy the handoff and paste the reply, or add a runner in a terminal: ${command}`,
  );
}

export function noImplementer(project: Project, name: string): LedgerError {
  const command = shownCommand(project, 'config', 'add-implementer', suggestedTool(name));
  return new LedgerError(
    'not_configured',
    `${name} has no command for implementing.`,
    `Copy the brief and send it by hand, or add the agent in a terminal: ${command}`,
  );
}

export function unknownModel(
  project: Project | null,
  name: string,
  key: string,
  listedBy: string[],
): LedgerError {
  const list = shownCommand(project, 'models', ...listedBy, '--refresh');
  return new LedgerError(
    'invalid_input',
    `${JSON.stringify(key)} is not one of the models of ${name}.`,
    `Choose "none" for the tool's own default, or a key from: ${list}`,
  );
}

/** For a command that names its own model, `fixed`. */
export function requireOwnModel(name: string, fixed: string, key: string): void {
  if (key === NO_MODEL || key === fixed) return;
  throw new LedgerError(
    'invalid_input',
    `The command of ${name} names its own model, ${fixed}, so no other can be chosen.`,
    'Choose no model, or save the command without one.',
  );
}
