import { stripVTControlCharacters } from 'node:util';
import { expect } from 'vitest';
import { execa } from 'execa';
import { join } from 'shlex';
import which from 'which';
import { BUILT_CLI, type Sandbox } from './sandbox';

const find = (program: string) => which.sync(program, { path: '/usr/bin:/bin', nothrow: true });
const SCRIPT = process.platform === 'linux' ? find('script') : null;

export const SIZE = { cols: 200, rows: 50 };

export const hasTerminal = SCRIPT !== null;

/** The built CLI in a real pseudo-terminal. */
export function inTerminal(sandbox: Sandbox, args: string[], env: Record<string, string> = {}) {
  return runInTerminal([process.execPath, BUILT_CLI, ...args], sandbox.root, {
    ...sandbox.env,
    ...env,
  });
}

/** The terminal is provided by util-linux's `script`. */
export function runInTerminal(argv: string[], cwd: string, env: Record<string, string>) {
  const commandLine = `exec ${join(argv)}`;
  const resize = join([find('stty'), 'cols', `${SIZE.cols}`, 'rows', `${SIZE.rows}`]);
  const child = execa(SCRIPT, ['-qefc', `${resize}; ${commandLine}`, '/dev/null'], {
    cwd,
    env: { TERM: 'xterm-256color', ...env },
    extendEnv: false,
    reject: false,
    timeout: 150_000,
  });

  let raw = '';
  child.stdout.setEncoding('utf8').on('data', (chunk: string) => (raw += chunk));
  const screen = () => stripVTControlCharacters(raw).replaceAll('\r\n', '\n');

  return {
    /** With `anew`, words that were on the screen when the call was made do not count. */
    async type(awaited: string, keys: string, { anew = false } = {}) {
      const from = anew ? screen().length : 0;
      await expect.poll(() => screen().slice(from)).toContain(awaited);
      child.stdin.write(keys);
    },
    output: child.stdout,
    press: (keys: string) => void child.stdin.write(keys),
    async close() {
      child.kill();
      await child;
    },
    async ended() {
      const { exitCode } = await child;
      return { exitCode, screen: screen(), raw };
    },
  };
}
