import { readdirSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { tempFolder } from '@/server/testing/folders';
import { withPolicyFile } from './gemini-policy';

vi.mock(import('node:fs/promises'), async (original) => ({
  ...(await original()),
  writeFile: () => Promise.reject(new Error('ENOSPC')),
}));

test('a policy that cannot be written stops the run, and leaves nothing', async () => {
  const [folder, run] = [tempFolder(), vi.fn()];
  vi.stubEnv('TMPDIR', folder);
  onTestFinished(() => void vi.unstubAllEnvs());

  await expect(withPolicyFile(['gemini', '--policy', '@read-only'], run)).rejects.toThrow('ENOSPC');

  expect(run).not.toHaveBeenCalled();
  expect(readdirSync(folder)).toEqual([]);
});
