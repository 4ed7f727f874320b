import { jsonOption } from './arguments';
import type { CliContext } from './context';
import { DlgCommand, lazy } from './dlg-command';

export function modelsCommand(context: CliContext): DlgCommand {
  return new DlgCommand('models', context)
    .description("list the primary's models: key, label, model, context and effort")
    .option('--reviewer <name>', "list the models of this reviewer's runner instead")
    .option('--refresh', 'ask the tool again')
    .addOption(jsonOption())
    .inProject(lazy(async () => (await import('./config/print-models')).printModels));
}
