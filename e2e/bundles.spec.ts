import { expect, test } from './support/test';

test('the workspace downloads a bundle that replays', async ({ page, sandbox, server }) => {
  await server.person.problems.create.mutate({ title: 'Which queue?' });
  await page.goto(`${server.url}/problems/1#key=${server.key}`);

  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Problem actions' }).click();
  await page.getByRole('menuitem', { name: 'Download a bundle' }).click();

  const { stdout } = await sandbox.dlg('replay', await (await download).path());
  expect(stdout).toContain('#1 Which queue?');
});
