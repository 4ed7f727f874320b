import { readFileSync } from 'node:fs';
import path from 'node:path';
import AxeBuilder from '@axe-core/playwright';
import { MEBIBYTE } from '@/server/limits';
import { writeGoDatabase } from '@/server/testing/go-ledger';
import { expect, test } from './support/test';

test('a Go ledger is offered, previewed and imported, and its disagreement closed', async ({
  page,
  sandbox,
  idleServer: server,
}) => {
  writeGoDatabase(path.join(sandbox.project.ledgerFolder, 'ledger.db'));
  await server.start();
  expect(server.output).toContain("The Go program's ledger is here too, with 4 problems.");

  await page.goto(server.signInUrl);
  const offer = page.getByText('This project has a ledger from the Go program');
  await expect(offer).toBeVisible();
  await page.getByRole('button', { name: 'Import…' }).click();

  const dialog = page.getByRole('dialog', { name: 'Data' });
  await dialog.getByRole('button', { name: 'Preview', exact: true }).click();
  await expect(dialog.getByText('This will bring in 4 new problems')).toBeVisible();
  expect(await server.person.problems.list.query()).toEqual([]);
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);

  await dialog.getByRole('button', { name: 'Import', exact: true }).click();
  await expect(dialog.getByText('Imported 4 new problems')).toBeVisible();
  await dialog.getByRole('button', { name: 'Done' }).click();
  await expect(offer).toBeHidden();

  await page.goto(`${server.url}/problems/4`);
  await page.getByRole('tab', { name: /Decisions/ }).click();
  const disagreement = page.getByRole('article', { name: 'Trigrams rank short queries poorly' });
  await disagreement.getByRole('button', { name: 'Accept' }).click();
  await disagreement.getByRole('button', { name: 'Reopen' }).click();
  await disagreement.getByRole('button', { name: 'Reject' }).click();
  await expect(disagreement.getByText('Rejected')).toBeVisible();
});

test('the offer stays dismissed', async ({ page, sandbox, server }) => {
  writeGoDatabase(path.join(sandbox.project.ledgerFolder, 'ledger.db'));
  await page.goto(server.signInUrl);
  await page.getByRole('button', { name: 'Dismiss' }).click();

  await page.reload();
  await page.getByRole('button', { name: 'Data' }).click();
  await expect(page.getByRole('button', { name: 'Preview', exact: true })).toBeVisible();
  await expect(page.getByText('This project has a ledger from the Go program')).toBeHidden();
});

test('a ledger larger than any request goes out and comes back', async ({
  page,
  server,
  expectedBrowserErrors,
}) => {
  expectedBrowserErrors.push(/400.*\/data\/import/);
  for (const title of ['A', 'B', 'C', 'D', 'E']) {
    await server.person.problems.create.mutate({ title, context: 'x'.repeat(2 * MEBIBYTE) });
  }
  await page.goto(server.signInUrl);
  await page.getByRole('button', { name: 'Data' }).click();

  const downloading = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Download the whole ledger' }).click();
  const download = await downloading;
  expect(download.suggestedFilename()).toBe('ledger.jsonl');
  const whole = readFileSync(await download.path());

  async function choose(buffer: Buffer) {
    const choosing = page.waitForEvent('filechooser');
    await page.getByRole('button', { name: 'Choose file' }).click();
    await (await choosing).setFiles({ name: 'ledger.jsonl', mimeType: 'text/plain', buffer });
  }
  await choose(whole.subarray(0, 3 * MEBIBYTE));
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('Line 8 is cut off');
  await choose(whole);
  await expect(page.getByText('There is nothing new in it')).toBeVisible();
});
