import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished, test, vi } from 'vitest';

vi.mock('execa', () => ({ execa: async () => ({ failed: true, stdout: undefined }) }));

/** The module as it is on a system whose `ps` or PowerShell cannot start. */
async function processesOn(platform: string) {
  const real = process.platform;
  vi.resetModules();
  Object.defineProperty(process, 'platform', { value: platform });
  return import('./processes').finally(() =>
    Object.defineProperty(process, 'platform', { value: real }),
  );
}

async function startStubborn() {
  const child = spawn('sh', ['-c', 'trap "" TERM; echo; exec cat'], { detached: true });
  onTestFinished(() => void child.kill('SIGKILL'));
  await once(child.stdout, 'data');
  return { child, pid: child.pid!, exited: once(child, 'exit') };
}

test.each(['darwin', 'win32'])('on %s a failed listing is not a death', async (platform) => {
  const { identifyProcess, isAlive } = await processesOn(platform);
  const { child, pid, exited } = await startStubborn();

  expect(await isAlive({ pid, startedAt: 'Fri Jan 1 10:00:00 2027' })).toBe(true);
  const identity = (await identifyProcess(pid))!;
  expect(await isAlive(identity)).toBe(true);

  child.stdin.end();
  await exited;
  expect(await isAlive(identity)).toBe(false);
});

test('with no listing, our own group is still forced, and a doubtful one is left', async () => {
  const { endGroup, endProcessGroup, identifyProcess, isAlive } = await processesOn('darwin');
  const { pid, exited } = await startStubborn();
  const identity = (await identifyProcess(pid))!;

  await endProcessGroup(identity);
  expect(await isAlive(identity)).toBe(true);

  await endGroup(pid);
  expect(await exited).toEqual([null, 'SIGKILL']);
});
