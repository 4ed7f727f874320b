import { answerHook } from './hook';

// The launcher starts here for `dlg hook AGENT`. That runs after every read of every file, so it
// does without the rest of the command line.

// To an agent's CLI a failed hook can mean "block", and then it asks again without end.
process.on('exit', () => (process.exitCode = 0));

// As for every command: past `ulimit -f` a write should fail, and not end the process.
process.on('SIGXFSZ', () => undefined);

void answerHook(process.argv[3] ?? '');
