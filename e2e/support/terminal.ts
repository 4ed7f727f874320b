import { stripVTControlCharacters } from 'node:util';
import { expect } from 'vitest';
import { execa } from 'execa';
import { join } from 'shlex';
import which from 'which';
import { BUILT_CLI, type Sandbox } from './sandbox';

const SCRIPT = process.platform === 'linux' ? which.sync('script', { nothrow: true }) : null;

export const hasTerminal = SCRIPT !== null;

/** The built CLI in a real pseudo-terminal, which util-linux's `script` provides. */
export function inTerminal(sandbox: Sandbox, args: string[], env: Record<string, string> = {}) {
  const commandLine = `exec ${join([process.execPath, BUILT_CLI, ...args])}`;
  const resize = join([which.sync('stty'), 'cols', '200', 'rows', '50']);
  const child = execa(SCRIPT, ['-qefc', `${resize}; ${commandLine}`, '/dev/null'], {
    cwd: sandbox.root,
    env: { ...sandbox.env, TERM: 'xterm-256color', ...env },
    extendEnv: false,
    reject: false,
    timeout: 150_000,
  });

  let raw = '';
  child.stdout.setEncoding('utf8').on('data', (chunk: string) => (raw += chunk));
  const screen = () => stripVTControlCharacters(raw).replaceAll('\r\n', '\n');

  return {
    async type(awaited: string, keys: string) {
      await expect.poll(screen).toContain(awaited);
      child.stdin.write(keys);
    },
    async ended() {
      const { exitCode } = await child;
      return { exitCode, screen: screen(), raw };
    },
  };
}
