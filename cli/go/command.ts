import { backgroundFileOption, jsonOption, modelOption, roundsOption } from '../arguments';
import type { CliContext } from '../context';
import { DlgCommand, lazy } from '../dlg-command';

export function goCommand(context: CliContext): DlgCommand {
  return new DlgCommand('go', context)
    .description('run all that needs no person; at a terminal, be asked the rest in turn')
    .argument('<title-or-id...>', "what has to be decided, or a problem's number")
    .option('--context <text>', "a new problem's background")
    .addOption(backgroundFileOption())
    .option('--propose', 'begin with an independent proposal from everyone')
    .addOption(roundsOption())
    .addOption(modelOption())
    .addOption(jsonOption())
    .examples('dlg go "Which queue?" --context "Jobs are lost on a restart"', 'dlg go 3 --propose')
    .connected(lazy(async () => (await import('./go')).go));
}
