import { Command } from 'commander';
import type { CliContext } from '../context';
import { print } from '../output';

export function quickstartCommand(context: CliContext): Command {
  return new Command('quickstart')
    .description(
      'print a one-page guide for agents: the reply format, and CLI, MCP and HTTP recipes',
    )
    .action(async () => {
      const { guideFor } = await import('./guide');
      print((await guideFor(await context.project())).trimEnd());
    });
}
