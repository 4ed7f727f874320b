import { Command, InvalidArgumentError, Option } from 'commander';
import type { CliContext } from '../context';
import type { ServeOptions } from './serve';

export function serveCommand(context: CliContext): Command {
  // `npm start` runs in Decision Ledger's own checkout, which is seldom the project that is meant.
  const lastProject = new Option('--last-project', 'open the project that was opened last');

  return new Command('serve')
    .description('start the workspace on 127.0.0.1 and open it in the browser')
    .option('--port <number>', "the first port to try (default: the project's last, or 8765)", port)
    .option('--no-browser', 'only print the address')
    .addOption(lastProject.hideHelp())
    .action(async (options: ServeOptions) => {
      const { serve } = await import('./serve');
      await serve(context, options);
    });
}

export function port(typed: string): number {
  if (/^\d+$/.test(typed) && Number(typed) <= 65_535) return Number(typed);
  throw new InvalidArgumentError('Give a number up to 65535, or 0 for any free port.');
}
