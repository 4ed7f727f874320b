import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { join } from 'shlex';
import { afterEach, expect, test, vi } from 'vitest';
import { identifyProcess } from '@/server/agents/processes';
import { testLedger } from '@/server/testing/ledger';
import { startCommand } from './command';

const PATIENTLY = { timeout: 20_000 };
const OCCASION = { problem: { id: 1 }, job: null };

afterEach(() => vi.restoreAllMocks());

async function listening() {
  const { project } = await testLedger();
  const write = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  return { project, said: () => write.mock.calls.join() };
}

test.each(['no-such-program', 'sh -c "exit 3"'])(
  'the failure of %s is reported',
  async (command) => {
    const { project, said } = await listening();
    startCommand(project, command, OCCASION);
    await expect.poll(said, PATIENTLY).toContain('Your notify command failed');
  },
);

test('a command that hangs is ended', async () => {
  const { project, said } = await listening();
  const file = path.join(project.root, 'pid');
  const pid = () => (existsSync(file) ? Number(readFileSync(file, 'utf8')) : 0);

  const timers = vi.spyOn(globalThis, 'setTimeout');
  startCommand(project, join(['sh', '-c', 'echo $$ > "$0"; exec sleep 60', file]), OCCASION);
  const [timeIsUp] = timers.mock.lastCall;
  await expect.poll(pid, PATIENTLY).toBeGreaterThan(0);

  timeIsUp();
  await expect.poll(() => identifyProcess(pid()), PATIENTLY).toBeNull();
  expect(said()).toContain('had not ended');
});
