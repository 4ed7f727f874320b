import { expectAccessible } from '../support/accessibility';
import { expect, test } from '../support/test';

test('a problem is moved by keyboard in the workspace, and back at a terminal', async ({
  page,
  sandbox,
  server,
}) => {
  const { create } = server.person.problems;
  await create.mutate({ title: 'Retries' });
  await create.mutate({ title: 'Backoff of the queue', parentId: 1 });
  await create.mutate({ title: 'Rework the `queue`' });
  await page.goto(`${server.url}/problems/1#key=${server.key}`);

  await page.getByRole('button', { name: 'Problem actions' }).press('Enter');
  await page.getByRole('menuitem', { name: 'Move' }).press('Enter');
  await page.getByLabel('Find the new parent').pressSequentially('queue');
  await expect(page.getByRole('dialog').getByRole('radio')).toHaveCount(2);
  await expectAccessible(page);
  for (const key of ['Tab', 'ArrowDown', 'Enter']) await page.keyboard.press(key);

  const parents = page.getByRole('navigation', { name: 'Parent problems' });
  await expect(parents.getByRole('code')).toHaveText('queue');
  await expect(page.getByRole('treeitem', { name: /^Retries/ })).toHaveAttribute('aria-level', '2');

  const move = (...args: string[]) =>
    sandbox.dlgWith({ env: { DLG_KEY: server.key } }, 'move', ...args, '--yes');
  expect((await move('3', '2')).stderr).toContain('cannot be part of itself');
  expect((await move('1', 'top')).stdout).toBe('Moved #1 to the top.');
  await expect(parents).toBeHidden();
});
