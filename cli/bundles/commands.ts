import { Option } from 'commander';
import { jsonOption, problemArgument } from '../arguments';
import type { CliContext } from '../context';
import { DlgCommand, lazy } from '../dlg-command';

export function bundleCommand(context: CliContext): DlgCommand {
  return new DlgCommand('bundle', context)
    .description("write one decision's events, prompts, outputs and brief to a signed file")
    .addArgument(problemArgument())
    .option('--out <file>', 'where to write it (default: decision-ID-DIGEST.json, here)')
    .addOption(jsonOption())
    .connected(lazy(async () => (await import('./write')).writeBundle));
}

export function replayCommand(context: CliContext): DlgCommand {
  return new DlgCommand('replay', context)
    .description('check a bundle and step through it; needs no ledger and runs no agent')
    .argument('<bundle>', 'a file from `dlg bundle`')
    .option('--signer <fingerprint>', 'refuse it unless this key signed it')
    .addOption(new Option('--print <name>', 'print one document exactly').conflicts('json'))
    .addOption(jsonOption())
    .examples('dlg replay decision.json', 'dlg replay decision.json --print brief-1')
    .action(lazy(async () => (await import('./replay')).replay));
}
