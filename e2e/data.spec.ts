import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import AxeBuilder from '@axe-core/playwright';
import { mintKey } from '@/server/config/keys';
import { MEBIBYTE } from '@/server/limits';
import { GO_EXPORT, writeGoDatabase } from '@/server/testing/go-ledger';
import { Sandbox } from './support/sandbox';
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
  await dialog.getByRole('button', { name: 'Preview' }).click();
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
  await page.getByRole('button', { name: 'Accept the objection' }).click();
  await expect(disagreement.getByText('Accepted')).toBeVisible();
});

test('the offer stays dismissed', async ({ page, sandbox, server }) => {
  writeGoDatabase(path.join(sandbox.project.ledgerFolder, 'ledger.db'));
  await page.goto(server.signInUrl);
  await page.getByRole('button', { name: 'Dismiss' }).click();

  await page.reload();
  await page.getByRole('button', { name: 'Data' }).click();
  await expect(page.getByRole('button', { name: 'Preview' })).toBeVisible();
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

test('the streaming addresses keep the guards, and an upload needs the key', async ({ server }) => {
  const key = { Authorization: `Bearer ${server.key}` };
  const post = async (headers: Record<string, string>) => {
    const request = { method: 'POST', headers, body: readFileSync(GO_EXPORT) };
    return (await fetch(`${server.url}/data/import`, request)).status;
  };
  const foreign = { 'Sec-Fetch-Site': 'cross-site' };

  expect(await post({ 'X-Ledger': '1' })).toBe(403);
  expect(await post(key)).toBe(403);
  expect(await post({ 'X-Ledger': '1', ...key, ...foreign })).toBe(403);
  expect((await fetch(`${server.url}/data/export`, { headers: foreign })).status).toBe(403);
  expect(await server.person.problems.list.query()).toEqual([]);

  expect(await post({ 'X-Ledger': '1', ...key })).toBe(200);
  const { tables } = await (await fetch(`${server.url}/data/export?format=dlg`)).json();
  expect(tables.problems).toHaveLength(4);
});

test('the command line carries a ledger from the Go program to a second project', async ({
  sandbox,
}) => {
  async function importInto(target: Sandbox, file: string) {
    const { secret } = await mintKey(target.project, { name: 'test' });
    return target.dlgWith({ env: { DLG_KEY: secret } }, 'import', file, '--json');
  }

  expect((await sandbox.dlg('import', GO_EXPORT, '--dry-run')).stdout).toContain('Problems: 4 new');
  expect(await sandbox.dlg('import', GO_EXPORT)).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining('Only the person'),
  });
  expect(existsSync(sandbox.project.ledgerFile)).toBe(false);

  await sandbox.dlg('init');
  expect(JSON.parse((await importInto(sandbox, GO_EXPORT)).stdout).added).toHaveLength(4);

  const file = path.join(sandbox.folder, 'ledger.jsonl');
  expect((await sandbox.dlg('export', '--out', file)).exitCode).toBe(0);
  expect((await sandbox.dlg('export', '--out', file)).stderr).toContain('already exists');

  const second = new Sandbox();
  try {
    expect((await importInto(second, file)).exitCode).toBe(0);
    const afterHeader = async (each: Sandbox) =>
      (await each.dlg('export')).stdout.split('\n').slice(1);
    expect(await afterHeader(second)).toEqual(await afterHeader(sandbox));
  } finally {
    second.remove();
  }
});
