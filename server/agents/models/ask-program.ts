import { supervise, type Exit } from '../supervise';

export interface Question {
  argv: string[];
  cwd: string;
  input?: string;
  timeoutMs?: number;
}

export interface Answer {
  stdout: string;
  exitCode: number | null;
  /** Null when the program exited with 0. */
  failure: string | null;
}

const TIME_LIMIT_MS = 20_000;
const STDERR_TAIL_LENGTH = 2000;

/** Runs a program for a short answer that calls no model: its version, login or model list. */
export async function askProgram(question: Question): Promise<Answer> {
  const { argv, cwd, input = '', timeoutMs = TIME_LIMIT_MS } = question;
  let stdout = '';
  let stderr = '';

  const exit = await supervise(argv, {
    workdir: cwd,
    input,
    timeoutMs,
    signal: new AbortController().signal,
    onSpawn: () => Promise.resolve(),
    onStdout: (text) => (stdout += text),
    onStderr: (text) => (stderr = (stderr + text).slice(-STDERR_TAIL_LENGTH)),
  });

  const fault = whatWentWrong(exit, stderr, timeoutMs);
  return { stdout, exitCode: exit.exitCode, failure: fault && `${argv[0]} ${fault}` };
}

function whatWentWrong(exit: Exit, stderr: string, timeoutMs: number): string | null {
  switch (exit.ending) {
    case 'exited': {
      if (exit.exitCode === 0) return null;
      const lastLine = stderr.trim().split('\n').at(-1);
      return lastLine ? `said: ${lastLine}` : 'failed without saying why.';
    }
    case 'timedOut':
      return `gave no answer within ${timeoutMs / 1000} s.`;
    case 'tooMuchOutput':
      return 'printed too much.';
    case 'missingProgram':
      return 'was not found.';
    case 'missingWorkdir':
      return 'could not be started, because the working directory does not exist.';
    default:
      return `could not be started (${exit.cause}).`;
  }
}
