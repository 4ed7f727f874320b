import { Command } from 'commander';
import type { CliContext } from './context';

export function doctorCommand(context: CliContext): Command {
  return new Command('doctor')
    .description('check Node, git, the ledger and the configured agents, and print each fix')
    .option('--json', 'print JSON')
    .action(async (options: { json?: boolean }) => {
      const { printDiagnosis } = await import('./config/print-diagnosis');
      const healthy = await printDiagnosis(await context.project(), options);
      if (!healthy) process.exitCode = 1;
    });
}
