import { jsonOption, parseDuration, parseId, yesOption } from '../arguments';
import type { CliContext } from '../context';
import { DlgCommand, lazy } from '../dlg-command';

export function keysCommand(context: CliContext): DlgCommand {
  const create = new DlgCommand('create', context)
    .description('make a key, and print it this once')
    .argument('<name>', 'what it is for; the record names it with everything that it does')
    .option('--expires <time>', 'how long it lasts, such as 12h or 30d', parseDuration)
    .addOption(yesOption())
    .addOption(jsonOption())
    .connected(lazy(async () => (await import('./keys')).createKey));

  const list = new DlgCommand('list', context)
    .description('list the keys by name')
    .addOption(jsonOption())
    .inProject(lazy(async () => (await import('./keys')).printKeys));

  const revoke = new DlgCommand('revoke', context)
    .description('withdraw a key, at once')
    .argument('<name>', 'its name; without the suffix, every key of that name')
    .addOption(yesOption())
    .connected(lazy(async () => (await import('./keys')).revoke));

  return new DlgCommand('keys', context)
    .description('create, list and revoke the keys that let a script act as you')
    .addCommand(create)
    .addCommand(list)
    .addCommand(revoke)
    .examples('dlg keys create nightly --expires 30d', 'dlg keys revoke nightly');
}

export function openCommand(context: CliContext): DlgCommand {
  return new DlgCommand('open', context)
    .description('sign a browser in to the running workspace')
    .argument('[id]', 'the problem to open', parseId)
    .option('--no-browser', 'only print the address')
    .addOption(yesOption())
    .examples('dlg open', 'dlg open 12')
    .connected(lazy(async () => (await import('./open')).openWorkspace));
}
