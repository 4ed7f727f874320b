import { CommanderError } from 'commander';
import { InsideRunError } from '@/server/config/inside-run';
import { tidyArguments } from './argv';
import { NoPersonError, noteRefusal } from './audit/refusal';
import { HOOK } from './hook/command';
import { printError, tolerateClosedOutput } from './output';
import { createProgram } from './program';

const EXIT_ERROR = 1;
const EXIT_BAD_USAGE = 2;

const typed = process.argv.slice(2);
const { program, context } = createProgram(typed);

let invoked = program;
program.hook('preAction', (_program, command) => void (invoked = command));

tolerateClosedOutput();

// Past `ulimit -f` a write should fail, and say why. Without a listener of ours, the libraries that
// tidy up at a signal would end the process.
process.on('SIGXFSZ', () => undefined);

const words = tidyArguments(program, typed);

// To an agent's CLI a failed hook can mean "block", and then it asks again without end.
if (words[0] === HOOK) process.on('exit', () => (process.exitCode = 0));

// If nothing is left to wait for while a command is unfinished, it has not succeeded.
const failUnfinished = (): void => void (process.exitCode = EXIT_ERROR);
process.once('beforeExit', failUnfinished);
void run().then(() => process.off('beforeExit', failUnfinished));

async function run(): Promise<void> {
  try {
    await program.parseAsync(words, { from: 'user' });
  } catch (error) {
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? 0 : EXIT_BAD_USAGE;
    } else {
      printError(error);
      process.exitCode = EXIT_ERROR;
      const wantedPerson = error instanceof NoPersonError || error instanceof InsideRunError;
      if (wantedPerson) await noteRefusal(context, invoked);
    }
  }
}
