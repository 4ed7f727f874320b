import { setPrimary, usePrimaryTool } from '@/server/agents/setup/changes';
import { billingOf, canWithholdCommands, detectTool } from '@/server/agents/setup/detect';
import { builtInTools, type BuiltInTool } from '@/server/agents/tools';
import { LedgerError } from '@/server/errors';
import { printNotice } from '../output';
import { applyChange } from './apply-change';
import { settingsOf, type Target } from './target';
import {
  missingProgramWarnings,
  readCommandWarnings,
  requireCommand,
  requireTool,
} from './typed-command';

export async function use(
  target: Target,
  choice: string,
  name: string | undefined,
  { allowCommands = false }: { allowCommands?: boolean },
): Promise<void> {
  if (choice.toLowerCase() === 'chat') {
    return applyChange(target, () => ({ primary_chat: name?.trim() || 'Chat' }));
  }

  const tool = requireTool(choice, ' or chat. Any other program is set with set-primary.');
  if (name !== undefined) {
    const fix = `Leave out ${JSON.stringify(name)}.`;
    throw new LedgerError('invalid_input', 'Only a chat window takes a name.', fix);
  }

  const change = usePrimaryTool(tool, { mayRunCommands: allowCommands });
  printBilling(tool);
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
    const { allowance } = builtInTools[tool];
    const more = allowance ? ` Only with --allow-commands may they ${allowance}.` : '';
    warnings.push(
      `${label} may run commands whenever it implements; it has no mode without them.${more}`,
    );
  }
  return warnings;
}

export function printBilling(tool: BuiltInTool): void {
  const { detail, fix } = billingOf(tool);
  printNotice([`${builtInTools[tool].label}:`, detail, fix].filter(Boolean).join(' '));
}
