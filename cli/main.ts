#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { version } from '../package.json';
import { backupCommand, restoreCommand } from './backups/commands';
import { chartCommand } from './chart';
import { configCommand } from './config/command';
import { createCliContext } from './context';
import { demoCommand } from './demo/command';
import { doctorCommand } from './doctor';
import { initCommand } from './init/command';
import { modelsCommand } from './models';
import { printError } from './output';
import { serveCommand } from './serve/command';

const EXIT_ERROR = 1;
const EXIT_BAD_USAGE = 2;

// A file that declares a command imports its work with `import()`, so that start-up stays quick.
const program = new Command('dlg')
  .description('Settle engineering decisions with several AI agents, and keep the record.')
  .version(version)
  .option('--dir <path>', "the project's folder (default: found from the current folder)");

const context = createCliContext(() => program.opts<{ dir?: string }>().dir);

program
  .addCommand(initCommand(context))
  .addCommand(serveCommand(context))
  .addCommand(demoCommand())
  .addCommand(configCommand(context))
  .addCommand(chartCommand(context))
  .addCommand(modelsCommand(context))
  .addCommand(doctorCommand(context))
  .addCommand(backupCommand(context))
  .addCommand(restoreCommand(context));

applyConventions(program);

// A reader that leaves early, as in `dlg ... | head -1`, or a closed terminal is no failure.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE' && error.code !== 'EIO') throw error;
  });
}

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : EXIT_BAD_USAGE;
  } else {
    printError(error);
    process.exitCode = EXIT_ERROR;
  }
}

/** Commander passes no settings on to a command that is built elsewhere and then added. */
function applyConventions(command: Command): void {
  command
    .exitOverride()
    .showHelpAfterError('Add --help to see the usage.')
    .configureHelp({ showGlobalOptions: true });
  command.commands.forEach(applyConventions);
}
