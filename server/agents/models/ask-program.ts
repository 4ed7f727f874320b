import { execa } from 'execa';
import { MEBIBYTE } from '@/server/limits';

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

/** Runs a program for a short answer that calls no model: its version, login or model list. */
export async function askProgram(question: Question): Promise<Answer> {
  const { argv, cwd, input = '', timeoutMs = TIME_LIMIT_MS } = question;
  const [program = '', ...args] = argv;
  const child = execa(program, args, {
    cwd,
    input,
    env: { DLG_KEY: undefined, NO_COLOR: '1' },
    maxBuffer: 16 * MEBIBYTE,
    timeout: timeoutMs,
    detached: true,
    reject: false,
  });

  // Some CLIs are launchers whose child would keep the pipes open, so the whole group is ended.
  const deadline = setTimeout(() => killGroup(child.pid), timeoutMs);
  const started = performance.now();
  const result = await child;
  clearTimeout(deadline);

  const answer = { stdout: result.stdout, exitCode: result.exitCode ?? null };
  if (!result.failed) return { ...answer, failure: null };
  if (result.code === 'ENOENT') return { ...answer, failure: `${program} was not found` };
  if (result.timedOut || performance.now() - started >= timeoutMs) {
    return { ...answer, failure: `${program} gave no answer within ${timeoutMs / 1000} s` };
  }

  const lastLine = result.stderr.trim().split('\n').at(-1)?.slice(0, 300);
  return { ...answer, failure: lastLine ? `${program} said: ${lastLine}` : `${program} failed` };
}

function killGroup(pid: number | undefined): void {
  try {
    if (pid) process.kill(-pid, 'SIGKILL');
  } catch {
    // It has ended by itself.
  }
}
