import { existsSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { tempFolder } from '@/server/testing/folders';
import { runGit } from './run';

test.each(['SIGINT', 'SIGTERM', 'SIGHUP'] as const)(
  '%s ends git and its children',
  async (signal) => {
    const cwd = tempFolder();
    const { kill } = process;
    const spy = vi.spyOn(process, 'kill');
    spy.mockImplementation((pid, sent) => pid === process.pid || kill(pid, sent));
    onTestFinished(() => spy.mockRestore());
    const before = process.listeners(signal);

    const slow = 'alias.slow=!: >began; /bin/sleep 20; : >published';
    const running = runGit({ cwd }, ['-c', slow, 'slow']);
    await vi.waitUntil(() => existsSync(path.join(cwd, 'began')), { timeout: 15_000 });
    process.listeners(signal)[0](signal);

    expect((await running).ok).toBe(false);
    expect(existsSync(path.join(cwd, 'published'))).toBe(false);
    expect(process.listeners(signal)).toEqual(before);
    if (before.length === 0) expect(spy).toHaveBeenCalledWith(process.pid, signal);
  },
);
