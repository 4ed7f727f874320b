import { Command } from 'commander';
import type { ModelsOptions } from './config/print-models';
import type { CliContext } from './context';

export function modelsCommand(context: CliContext): Command {
  return new Command('models')
    .description("list the primary's models: key, label, model, context and effort")
    .option('--reviewer <name>', "list the models of this reviewer's runner instead")
    .option('--refresh', 'ask the tool again')
    .option('--json', 'print JSON')
    .action(async (options: ModelsOptions) => {
      const { printModels } = await import('./config/print-models');
      await printModels(await context.project(), options);
    });
}
