import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { tempProject } from '@/server/testing/folders';
import { mintKey, verifyKey } from './keys';

test('a key opens its own project, and only its hash is stored', async () => {
  const project = tempProject();
  const { secret, name } = await mintKey(project, { name: 'serve' });
  const stored = readFileSync(path.join(project.trustFolder, 'keys', `${name}.json`), 'utf8');

  expect(name).toMatch(/^serve-[0-9a-f]{4}$/);
  expect(stored).not.toContain(secret.slice(-48));
  expect(await verifyKey(project, secret)).toEqual({ name });
  expect(await verifyKey(project, `${secret}\n`)).toEqual({ name });
  expect(await verifyKey(tempProject(), secret)).toBeNull();
});

test('a wrong or expired secret opens nothing', async () => {
  const project = tempProject();
  const { name } = await mintKey(project, { name: 'serve' });
  const expired = await mintKey(project, { name: 'old', expiresAt: new Date(Date.now() - 1) });

  for (const secret of ['', name, `dlg_${name}_${'0'.repeat(48)}`, expired.secret]) {
    expect(await verifyKey(project, secret)).toBeNull();
  }
});

test('a one-use key serves exactly one of several callers', async () => {
  const project = tempProject();
  const { secret, name } = await mintKey(project, { name: 'cli', oneUse: true });

  const results = await Promise.all(Array.from({ length: 8 }, () => verifyKey(project, secret)));

  expect(results.filter(Boolean)).toEqual([{ name }]);
});
