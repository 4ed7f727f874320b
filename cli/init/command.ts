import { Command } from 'commander';
import type { CliContext } from '../context';

export function initCommand(context: CliContext): Command {
  return new Command('init')
    .description('create a ledger in the current folder')
    .option('--fresh', 'start an empty ledger in place of a missing or damaged one')
    .action(async (options: { fresh?: boolean }) => {
      const { init } = await import('./init');
      await init(context.namedFolder() ?? process.cwd(), options);
    });
}
