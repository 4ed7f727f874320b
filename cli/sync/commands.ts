import { jsonOption, yesOption } from '../arguments';
import type { CliContext } from '../context';
import { DlgCommand } from '../dlg-command';
import type { ExchangeOptions } from './exchange';

type SyncOptions = ExchangeOptions & { status?: boolean };
type PushOptions = ExchangeOptions & { replace?: boolean };

export function syncCommand(context: CliContext): DlgCommand {
  return withSharedOptions(new DlgCommand('sync', context))
    .description('fetch the ledger from a git remote, merge it, and push what is new')
    .option('--status', 'say what is unpushed, and contact nobody')
    .examples('dlg sync', 'dlg sync --remote git@example.com:me/ledgers.git', 'dlg sync --status')
    .action(async (remote: string | undefined, flags: SyncOptions, command: DlgCommand) => {
      const options = withRemote(remote, flags, command);
      const { exchangeWithRemote, printStatus } = await import('./exchange');
      await context.connected((session) =>
        options.status
          ? printStatus(session, options)
          : exchangeWithRemote(session, 'run', options),
      );
    });
}

export function pushCommand(context: CliContext): DlgCommand {
  return withSharedOptions(new DlgCommand('push', context))
    .description('send what is new to a git remote, and take nothing from it')
    .option('--replace', "replace the remote's history, to be rid of redacted text")
    .option('--discard', 'with --replace: drop whatever the remote has that this ledger lacks')
    .examples('dlg push', 'dlg push --remote private', 'dlg push --replace')
    .action(async (remote: string | undefined, flags: PushOptions, command: DlgCommand) => {
      const options = withRemote(remote, flags, command);
      if (options.discard && !options.replace) command.error('error: --discard needs --replace');

      const { exchangeWithRemote } = await import('./exchange');
      await context.connected((session) =>
        exchangeWithRemote(session, options.replace ? 'replace' : 'push', options),
      );
    });
}

function withSharedOptions(command: DlgCommand): DlgCommand {
  return command
    .argument('[remote]', 'in place of --remote, as git takes it')
    .option('--remote <remote>', 'a git remote or an address; remembered (default: origin)')
    .option('--name <name>', "its name under refs/dlg/; remembered (default: git's user.email)")
    .option('--as-me', 'commit with your git identity, for a host that demands it; remembered')
    .option('--no-as-me', 'commit under no name again')
    .option('--allow-secrets', 'push although some texts look like secrets')
    .addOption(yesOption())
    .addOption(jsonOption());
}

function withRemote<Options extends ExchangeOptions>(
  operand: string | undefined,
  options: Options,
  command: DlgCommand,
): Options {
  if (operand !== undefined && options.remote !== undefined) {
    command.error('error: the remote is named twice');
  }
  return { ...options, remote: operand ?? options.remote };
}
