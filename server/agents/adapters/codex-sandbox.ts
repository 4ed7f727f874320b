import { flagValue } from '../flags';
import { SANDBOX_FAULT } from '../sight';
import { supervise } from '../supervise';
import type { Agent } from '../types';

const TIME_LIMIT_MS = 10_000;
const STDERR_LENGTH = 4000;

/**
 * Why Codex's sandbox cannot start, if it cannot. A command that dies of "Operation not permitted"
 * leaves no event and no log line, so the run alone looks like one that tried nothing.
 */
export async function sandboxFault(agent: Agent, signal: AbortSignal): Promise<string | null> {
  const { argv, workdir, env } = agent;
  const mode = flagValue(argv, '--sandbox', '-s');
  if (!mode || mode === 'danger-full-access') return null;

  let stderr = '';
  const trial = [...argv.slice(0, 1), 'sandbox', '--', process.execPath, '--version'];
  const { exitCode } = await supervise(trial, {
    workdir,
    env,
    signal,
    timeoutMs: TIME_LIMIT_MS,
    input: '',
    onSpawn: () => Promise.resolve(),
    onStdout() {},
    onStderr: (text) => (stderr = (stderr + text).slice(0, STDERR_LENGTH)),
  });
  if (exitCode === 0) return null;

  const lines = stderr.split('\n');
  const first = lines.findIndex((line) => SANDBOX_FAULT.test(line));
  return first === -1 ? null : lines.slice(first).join(' ');
}
