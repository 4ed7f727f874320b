import { writeFileSync } from 'node:fs';
import path from 'node:path';
import AxeBuilder from '@axe-core/playwright';
import { chitExport } from './support/chit-export';
import { expect, test } from './support/test';
import { holdWriteLock } from './support/write-lock';

const WAITING = 'Waiting for another write to the ledger';

test('an import shows its progress, can be cancelled, and outlasts its dialog', async ({
  page,
  sandbox,
  server,
  expectedBrowserErrors,
}) => {
  expectedBrowserErrors.push(/409/);
  const file = path.join(sandbox.folder, 'fleet.jsonl');
  writeFileSync(file, chitExport(20));

  await page.goto(server.signInUrl);
  await page.getByRole('button', { name: 'Data' }).click();
  const dialog = page.getByRole('dialog', { name: 'Data' });
  const start = dialog.getByRole('button', { name: 'Import', exact: true });
  await dialog.locator('input[type=file]').setInputFiles(file);
  await expect(start).toBeVisible();

  const release = holdWriteLock(sandbox);
  await start.click();
  await expect(dialog.getByRole('progressbar', { name: WAITING })).toBeVisible();
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  await dialog.getByRole('button', { name: 'Cancel' }).click();
  await expect(dialog.getByRole('alert')).toContainText('The ledger is as it was.');

  await start.click();
  await expect(dialog.getByRole('progressbar', { name: WAITING })).toBeVisible();
  await dialog.getByRole('button', { name: 'Close dialog' }).click();
  await expect(dialog).toBeHidden();
  await expect(page.getByText(WAITING)).toBeVisible();

  release();
  await expect(page.getByText('The import is complete')).toBeVisible();
  await expect(page.getByText(WAITING)).toBeHidden();
});
