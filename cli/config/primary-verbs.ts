import { setPrimary, usePrimaryTool } from '@/server/agents/setup/changes';
import {
  builtInToolNamed,
  canWithholdCommands,
  detectTool,
  toolNames,
} from '@/server/agents/setup/detect';
import type { BuiltInTool } from '@/server/agents/tools';
import { LedgerError } from '@/server/errors';
import { applyChange } from './apply-change';
import { settingsOf, type Target } from './target';
import { missingProgramWarnings, readCommandWarnings, requireCommand } from './typed-command';

export async function use(
  target: Target,
  choice: string,
  name: string | undefined,
  { allowCommands = false }: { allowCommands?: boolean },
): Promise<void> {
  if (choice.toLowerCase() === 'chat') {
    return applyChange(target, () => ({ primary_chat: name?.trim() || 'Chat' }));
  }

  const tool = builtInToolNamed(choice);
  if (!tool) {
    throw new LedgerError(
      'invalid_input',
      `${JSON.stringify(choice)} is not a built-in tool.`,
      `Choose ${toolNames.join(', ')} or chat. Any other program is set with set-primary.`,
    );
  }
  if (name !== undefined) {
    const fix = `Leave out ${JSON.stringify(name)}.`;
    throw new LedgerError('invalid_input', 'Only a chat window takes a name.', fix);
  }

  const change = usePrimaryTool(tool, { mayRunCommands: allowCommands });
  await applyChange(target, change, toolWarnings(tool, allowCommands));
}

export async function setPrimaryCommands(
  target: Target,
  name: string,
  typedCommand: string,
  typedImplementCommand: string | undefined,
): Promise<void> {
  if (name.trim() === '') {
    throw new LedgerError('invalid_input', 'The name is blank.', 'Give the primary a name.');
  }

  const command = requireCommand(typedCommand);
  const implement = requireCommand(typedImplementCommand ?? command);
  const { workdir } = settingsOf(target);
  const warnings = new Set([
    ...readCommandWarnings(command, workdir),
    ...missingProgramWarnings(implement, workdir),
  ]);

  await applyChange(target, setPrimary(name, command, implement), [...warnings]);
}

export function toolWarnings(tool: BuiltInTool, allowCommands: boolean): string[] {
  const { label, program, path } = detectTool(tool);
  const warnings = path ? [] : [`${program} was not found. Install ${label} before the first run.`];

  if (!allowCommands && !canWithholdCommands(tool)) {
    warnings.push(`${label} may run commands whenever it implements; it has no mode without them.`);
  }
  return warnings;
}
