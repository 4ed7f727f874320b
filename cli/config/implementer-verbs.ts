import { addImplementer, removeImplementer } from '@/server/agents/setup/changes';
import { builtInCommands } from '@/server/agents/setup/detect';
import { builtInToolNamed, toolNames } from '@/server/agents/tools';
import { participantName } from '@/server/config/reviewer-names';
import { describeIssues } from '@/server/config/schema';
import { LedgerError } from '@/server/errors';
import { applyChange } from './apply-change';
import { printBilling, toolWarnings } from './primary-verbs';
import { settingsOf, type Target } from './target';
import { missingProgramWarnings, requireCommand } from './typed-command';

export async function saveImplementer(
  target: Target,
  name: string,
  typed: string | undefined,
  { allowCommands = false }: { allowCommands?: boolean },
): Promise<void> {
  const parsed = participantName.safeParse(name);
  if (!parsed.success) {
    const cause = `That name cannot be used: ${describeIssues(parsed.error)}.`;
    throw new LedgerError('invalid_input', cause, 'Choose a short name.');
  }

  const tool = builtInToolNamed(typed ?? name);
  if (tool) {
    const { write } = builtInCommands(tool, { mayRunCommands: allowCommands });
    printBilling(tool);
    return applyChange(
      target,
      addImplementer(parsed.data, write),
      toolWarnings(tool, allowCommands),
    );
  }

  if (typed === undefined || allowCommands) {
    throw new LedgerError(
      'invalid_input',
      `${JSON.stringify(typed ?? name)} is not a built-in tool.`,
      `Choose ${toolNames.join(', ')}, or give a name and a command without --allow-commands.`,
    );
  }

  const command = requireCommand(typed);
  const warnings = missingProgramWarnings(command, settingsOf(target).workdir);
  await applyChange(target, addImplementer(parsed.data, command), warnings);
}

export function forgetImplementer(target: Target, name: string): Promise<void> {
  return applyChange(target, removeImplementer(name));
}
