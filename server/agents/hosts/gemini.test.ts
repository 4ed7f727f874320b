import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { tempFolder } from '@/server/testing/folders';
import { fakeProgram } from '@/server/testing/settings';
import { gemini } from './gemini';

test('one listing tells both that the extension is there and that it is off', async () => {
  const listing = JSON.stringify([{ name: 'dlg', isActive: false }], null, 2);
  const program = fakeProgram('gemini', `echo asked >> "$0.log"; echo '${listing}' >&2`);
  vi.stubEnv('PATH', path.dirname(program));
  onTestFinished(() => void vi.unstubAllEnvs());

  const obstacle = await (await gemini.findInstalled())?.obstacle(tempFolder());

  expect(obstacle?.detail).toBe('The extension is turned off.');
  expect(readFileSync(`${program}.log`, 'utf8')).toBe('asked\n');
});
