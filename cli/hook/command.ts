import { Command } from 'commander';
import type { CliContext } from '../context';

export const HOOK = 'hook';

export function hookCommand(context: CliContext): Command {
  return new Command(HOOK)
    .description('answer a hook of your own agent, whose JSON is on standard input; always exits 0')
    .argument('[agent]', 'claude, codex or gemini')
    .allowUnknownOption()
    .allowExcessArguments()
    .addHelpText('after', '\n`dlg agent install AGENT` sets the hooks up.')
    .action(async (agent = '') =>
      (await import('./hook')).answerHook(agent as string, context.namedFolder()),
    );
}
