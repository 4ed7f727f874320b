import { jsonOption, type JsonOption } from '../arguments';
import type { CliContext } from '../context';
import { DlgCommand } from '../dlg-command';

export function verifyCommand(context: CliContext): DlgCommand {
  return new DlgCommand('verify', context)
    .description('check the log against its hashes, and every row against the log')
    .addOption(jsonOption())
    .examples('dlg verify', 'dlg verify --json | jq .fault')
    .action(async (options: JsonOption) => {
      const { verify } = await import('./verify');
      const isSound = await verify(await context.project(), options);
      if (!isSound) process.exitCode = 1;
    });
}

export function rebuildCommand(context: CliContext): DlgCommand {
  return new DlgCommand('rebuild', context)
    .description('make every row and the search index again from a log that verifies')
    .action(async () => {
      const { rebuild } = await import('./verify');
      const isSound = await rebuild(await context.project());
      if (!isSound) process.exitCode = 1;
    });
}
