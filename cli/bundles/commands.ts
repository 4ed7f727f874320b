import { Option } from 'commander';
import { jsonOption, problemArgument } from '../arguments';
import type { CliContext } from '../context';
import { DlgCommand } from '../dlg-command';
import type { ReplayOptions } from './replay';
import type { BundleOptions } from './write';

export function bundleCommand(context: CliContext): DlgCommand {
  return new DlgCommand('bundle', context)
    .description("write one decision's events, prompts, outputs and brief to a signed file")
    .addArgument(problemArgument())
    .option('--out <file>', 'where to write it (default: decision-ID-DIGEST.json, here)')
    .addOption(jsonOption())
    .action(async (problemId: number, options: BundleOptions) => {
      const { writeBundle } = await import('./write');
      await context.connected((session) => writeBundle(session, problemId, options));
    });
}

export function replayCommand(context: CliContext): DlgCommand {
  return new DlgCommand('replay', context)
    .description('check a bundle and step through it; needs no ledger and runs no agent')
    .argument('<bundle>', 'a file from `dlg bundle`')
    .option('--signer <fingerprint>', 'refuse it unless this key signed it')
    .addOption(new Option('--print <name>', 'print one document exactly').conflicts('json'))
    .addOption(jsonOption())
    .examples('dlg replay decision.json', 'dlg replay decision.json --print brief-1')
    .action(async (file: string, options: ReplayOptions) => {
      const { replay } = await import('./replay');
      await replay(file, options);
    });
}
