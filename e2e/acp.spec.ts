import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { join } from 'shlex';
import { acpAgent } from '@/server/testing/acp-script';
import { expect, test } from './support/test';

test('an ACP agent is set up from Agents, and reviews without reaching the files', async ({
  page,
  sandbox,
  server,
}) => {
  const { root, copiesFolder } = sandbox.project;
  writeFileSync(path.join(root, 'cache.ts'), 'export const cache = new Map();\n');
  writeFileSync(
    path.join(root, 'PLAN.md'),
    '# Cache\n\n1. Keep every answer in memory for ever.\n',
  );
  const say =
    '[K1] DISAGREE: nothing evicts, see $CWD/cache.ts:1 `export const cache = new Map();`';
  const agent = acpAgent(sandbox.bin, { steps: [{ write: 'stray.txt' }, { say }] });

  await sandbox.dlg('config', 'use', 'chat', '--yes');
  await page.goto(server.signInUrl);
  await page.getByRole('button', { name: 'Agents' }).click();
  await page.getByRole('tab', { name: 'Other agents' }).click();
  await page.getByRole('textbox', { name: 'Name' }).fill('Goose');
  await page.getByRole('textbox', { name: 'What starts it' }).fill(join(agent.argv));
  const shown = page.getByRole('code').filter({ hasText: 'acp-script.json' });
  expect(await sandbox.paste(`${await shown.innerText()} --yes`)).toMatchObject({ exitCode: 0 });

  await page.getByRole('tab', { name: 'Reviewers' }).click();
  const row = page.getByRole('list', { name: 'Reviewers' });
  await expect(row).toContainText('Runs automatically');
  await expect(row).toContainText('reads from a private copy');

  const { stdout } = await sandbox.dlg('challenge', 'PLAN.md');

  expect(stdout).toContain('nothing evicts');
  expect(stdout).toContain('cache.ts:1 (found at line 1)');
  expect(stdout).not.toContain(copiesFolder);
  expect(agent.log()[0].cwd).toContain(copiesFolder);
  expect(existsSync(path.join(root, 'stray.txt'))).toBe(false);
  expect(readdirSync(copiesFolder)).toEqual(['locks']);
});
