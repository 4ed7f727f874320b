import { Option } from 'commander';
import type { CliContext } from '../context';
import { DlgCommand, lazy } from '../dlg-command';

export function backupCommand(context: CliContext): DlgCommand {
  return new DlgCommand('backup', context)
    .description('save a consistent copy of the ledger, also while the server runs')
    .option('--out <file>', "write it here instead of among the project's backups")
    .addOption(new Option('--if-due', 'only if the latest backup is an hour old').conflicts('out'))
    .inProject(lazy(async () => (await import('./backup')).backUp));
}

export function restoreCommand(context: CliContext): DlgCommand {
  return new DlgCommand('restore', context)
    .description('put a backup in place of the ledger, and keep what it replaces')
    .argument('[file]', 'a path, or a name from --list (default: the newest sound backup)')
    .addOption(new Option('--list', 'show the backups and change nothing').conflicts('yes'))
    .option('--yes', 'do not ask for confirmation')
    .inProject(lazy(async () => (await import('./restore')).restore));
}
