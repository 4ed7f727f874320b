import { jsonOption } from '../arguments';
import type { CliContext } from '../context';
import { DlgCommand, lazy } from '../dlg-command';

export function verifyCommand(context: CliContext): DlgCommand {
  return new DlgCommand('verify', context)
    .description('check the log against its hashes, and every row against the log')
    .addOption(jsonOption())
    .examples('dlg verify', 'dlg verify --json | jq .fault')
    .inProject(lazy(async () => (await import('./verify')).verify));
}

export function rebuildCommand(context: CliContext): DlgCommand {
  return new DlgCommand('rebuild', context)
    .description('make every row and the search index again from a log that verifies')
    .inProject(lazy(async () => (await import('./verify')).rebuild));
}
