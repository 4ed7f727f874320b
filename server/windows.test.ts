import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { join } from 'shlex';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { splitCommand } from './command-words';
import { writeLauncher } from './config/launcher';
import { shownCommand } from './config/shown-command';
import { runGit } from './sync/git/run';
import { tempFolder } from './testing/folders';

beforeEach(() => {
  const platform = vi.spyOn(process, 'platform', 'get').mockReturnValue('win32');
  return () => {
    platform.mockRestore();
    vi.unstubAllEnvs();
  };
});

/** Puts one of Windows' programs on the PATH. Returns how to read the calls that it has had. */
function imitate(program, script) {
  const folder = tempFolder({ calls: '' });
  const calls = path.join(folder, 'calls');
  writeFileSync(path.join(folder, program), `#!/bin/sh\necho "$*" >>${calls}\n${script}\n`, {
    mode: 0o755,
  });
  vi.stubEnv('PATH', `${folder}:${process.env.PATH}`);
  return () => readFileSync(calls, 'utf8').split('\n').slice(0, -1);
}

test('a saved command keeps the backslashes of its paths', () => {
  const words = ['C:\\Users\\me\\claude.exe', 'C:\\Program Files\\', '\\\\host\\share', "it's"];

  expect(splitCommand(`${words[0]} "${words[1]}" '${words[2]}' "it's"`)).toEqual(words);
  expect(splitCommand(join(words))).toEqual(words);
});

test.each([
  [String.raw`-c "model=\"o3\"" -`, ['-c', 'model="o3"', '-']],
  [String.raw`-c model=\"o3\" -`, ['-c', 'model="o3"', '-']],
  [String.raw`"say \"hi\" in C:\tmp" "D:\" "E:\"`, ['say "hi" in C:\\tmp', 'D:\\', 'E:\\']],
])('a saved command keeps its escaped quotes: %s', (command, words) => {
  expect(splitCommand(command)).toEqual(words);
});

test('a shown command is for PowerShell, except in Git Bash', () => {
  const project = { root: "C:\\Ada's $shop", globalConfigFile: 'C:\\dlg.json' };
  vi.stubEnv('DLG_CONFIG', project.globalConfigFile);

  expect(shownCommand(project, 'show', '3')).toMatch(
    /^\$env:DLG_CONFIG='C:\\dlg\.json'; & '.+' --dir 'C:\\Ada''s \$shop' show 3$/,
  );
  vi.stubEnv('MSYSTEM', 'MINGW64');
  expect(shownCommand(project, 'show', '3')).toMatch(/^DLG_CONFIG=/);
});

test('the launcher behind DLG_BIN has a batch file beside it', async () => {
  const file = path.join(tempFolder(), 'dlg');
  await writeLauncher(file, { args: ['--dir', 'C:\\100% & more\\'] });

  expect(readFileSync(`${file}.cmd`, 'utf8')).toContain('"--dir" "C:\\100%% & more\\\\" %*\r\n');
});

test('a git that times out is ended with its children', async () => {
  const calls = imitate('taskkill', 'kill -9 -$2');
  const args = ['-c', 'alias.slow=!/bin/sleep 600', 'slow'];

  expect(await runGit({ cwd: tempFolder() }, args, { timeoutMs: 50 })).toMatchObject({
    trouble: 'timedOut',
  });
  expect(calls()).toEqual([expect.stringMatching(/^\/pid \d+ \/t \/f$/)]);
});

test('PowerShell is not started each time that a job’s owner is asked after', async () => {
  const calls = imitate('powershell', 'echo 1337');
  vi.resetModules();
  const { isAlive } = await import('./agents/processes');
  const child = spawn('/bin/cat');
  onTestFinished(() => void child.kill());
  const owner = { pid: child.pid, startedAt: '1337' };

  for (let look = 0; look < 5; look += 1) expect(await isAlive(owner)).toBe(true);
  child.stdin.end();
  await once(child, 'exit');

  expect(await isAlive(owner)).toBe(false);
  expect(calls()).toHaveLength(1);
});

test('an owner is alive although its pid was lately another’s', async () => {
  imitate('powershell', 'echo $STARTED');
  vi.resetModules();
  const { isAlive } = await import('./agents/processes');

  for (const startedAt of ['1', '2']) {
    vi.stubEnv('STARTED', startedAt);
    expect(await isAlive({ pid: process.pid, startedAt })).toBe(true);
  }
  expect(await isAlive({ pid: process.pid, startedAt: '1' })).toBe(false);
});
