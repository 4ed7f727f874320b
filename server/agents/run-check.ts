import { describeDuration } from './failures';
import { printablePieces } from './output-text';
import { supervise, type Exit, type Supervision } from './supervise';

interface CheckRequest extends Pick<
  Supervision,
  'uid' | 'workdir' | 'env' | 'timeoutMs' | 'signal' | 'onSpawn'
> {
  /** Readable text from stdout and stderr, to be appended to what came before. */
  onOutput: (text: string) => void;
}

export interface CheckResult {
  passed: boolean;
  exitCode: number | null;
  /** The end of what it printed, followed by the reason if it did not run to its own end. */
  output: string;
  durationMs: number;
}

const OUTPUT_TAIL_LENGTH = 32_000;

/** Runs one of the user's checks, such as `npm test`, under the same supervision as an agent. */
export async function runCheck(
  argv: readonly string[],
  request: CheckRequest,
): Promise<CheckResult> {
  let output = '';
  const append = (text: string): void => {
    output = (output + text).slice(-OUTPUT_TAIL_LENGTH);
    request.onOutput(text);
  };

  const exit = await supervise(argv, {
    ...request,
    input: '',
    onStdout: printablePieces(append),
    onStderr: printablePieces(append),
  });

  const reason = whyUnfinished(exit, argv, request);
  if (reason) append(`${output && '\n'}${reason}\n`);

  const { exitCode, durationMs } = exit;
  return { passed: !reason && exitCode === 0, exitCode, output, durationMs };
}

function whyUnfinished(exit: Exit, argv: readonly string[], request: CheckRequest): string | null {
  switch (exit.ending) {
    case 'exited':
      return exit.cause && `The check was ended by ${exit.cause}.`;
    case 'aborted':
      return 'The check was cancelled.';
    case 'timedOut':
      return `The check did not finish within ${describeDuration(request.timeoutMs)}.`;
    case 'tooMuchOutput':
      return 'The check was stopped because it printed too much.';
    case 'missingWorkdir':
      return `The working directory ${request.workdir} does not exist.`;
    case 'missingProgram':
      return `\`${argv[0]}\` was not found. Install it, or put it on the PATH.`;
    case 'notStarted':
      return `\`${argv[0]}\` could not be started (${exit.cause}).`;
  }
}
