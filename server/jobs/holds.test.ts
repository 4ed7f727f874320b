import { symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { toolOf } from '@/server/agents/tools';
import { tempFolder } from '@/server/testing/folders';
import { accountOf } from './holds';

test('a tool has one account however it is named, and a wrapper has its own', () => {
  const [installed, linked, wrapper] = [1, 2, 3].map(() => path.join(tempFolder(), 'claude'));
  for (const file of [installed, wrapper]) writeFileSync(file, '', { mode: 0o755 });
  symlinkSync(installed, linked);
  vi.stubEnv('PATH', path.dirname(linked));
  onTestFinished(() => void vi.unstubAllEnvs());
  const accountFor = (program) =>
    accountOf({ name: 'ada', argv: [program], tool: toolOf([program]) });

  expect(['claude', installed, linked].map(accountFor)).toEqual(['claude', 'claude', 'claude']);
  expect(accountFor('agent')).toBe(accountFor('cursor-agent'));
  expect(accountFor(wrapper)).toBe(wrapper);
});
