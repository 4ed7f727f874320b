import AxeBuilder from '@axe-core/playwright';
import type { Page } from '@playwright/test';
import { filesHolding } from '@/server/testing/traces';
import { LEAKED, receiveRedaction } from './support/redaction';
import { expect, test } from './support/test';

const storedIn = (page: Page) => page.evaluate(() => JSON.stringify(localStorage));

test('a redaction that arrived is confirmed in the workspace', async ({
  page,
  sandbox,
  server,
}) => {
  await receiveRedaction(sandbox, server, 'Pasted by mistake');
  await server.person.settings.updatePreferences.mutate({ values: { primaryChat: 'chat' } });
  await page.goto(server.signInUrl);
  await page.getByRole('link', { name: 'Home' }).click();

  const notice = page.getByText('1 redaction to confirm');
  await notice.waitFor();
  await page.getByRole('button', { name: 'Review…' }).click();

  const dialog = page.getByRole('dialog', { name: 'Confirm redactions' });
  await expect(dialog).toContainText('with the key [redacted] since');
  await expect(dialog).toContainText('This removes it from 1 text');
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);

  await dialog.getByRole('button', { name: 'Remove for good' }).click();
  await expect(page.getByText(/^Removed from/)).toBeVisible();
  await expect(dialog).toBeHidden();
  await expect(notice).toBeHidden();
  expect(filesHolding(sandbox.project, LEAKED)).toEqual([]);
});

test('words are redacted in the workspace, and leave every open page and draft', async ({
  page,
  context,
  sandbox,
  server,
}) => {
  await server.person.problems.create.mutate({ title: `Rotate ${LEAKED}`, context: '' });
  await server.person.logs.create.mutate({ slug: 'keys', scope: `About ${LEAKED}` });
  await page.goto(server.signInUrl);
  await page.getByRole('button', { name: 'New problem' }).first().click();
  await page.getByLabel('Title').fill(`A draft with ${LEAKED}`);
  await page.keyboard.press('Escape');

  const other = await context.newPage();
  await other.goto(`${server.url}/logs`);
  await expect(other.getByRole('main')).toContainText(LEAKED);

  await page.getByRole('button', { name: 'Data' }).click();
  await page.getByRole('button', { name: 'Redact…' }).click();
  const dialog = page.getByRole('dialog', { name: 'Redact a secret' });
  await dialog.getByLabel('Words to remove').fill(LEAKED.toUpperCase());
  await expect(dialog.getByRole('button', { name: 'Remove for good' })).toBeDisabled();
  await dialog.getByRole('button', { name: 'Show what would change' }).click();
  await expect(dialog).toContainText('It is in problem #1 and work log keys.');
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);

  await dialog.getByRole('button', { name: 'Remove for good' }).click();
  await expect(page.getByText(/^Removed from/)).toBeVisible();
  await expect(dialog).toBeHidden();
  for (const each of [page, other]) {
    await expect(each.getByRole('complementary')).toContainText('Rotate [redacted]');
    await expect(each.locator('body')).not.toContainText(LEAKED);
  }
  await expect.poll(() => storedIn(page)).toContain('A draft with [redacted]');
  expect(await storedIn(page)).not.toContain(LEAKED);
  expect(filesHolding(sandbox.project, LEAKED)).toEqual([]);

  await page.goto(`${server.url}/problems/1?tab=activity`);
  await page.getByText('Diagnostics').click();
  await page.getByRole('list', { name: 'Event trail' }).getByText('Created').click();
  await page.getByRole('button', { name: 'Redact these texts…' }).click();
  await page.getByRole('button', { name: 'Show what would change' }).click();
  await page.getByRole('button', { name: 'Remove for good' }).click();
  await expect(page.getByRole('heading', { level: 1 })).not.toContainText('Rotate');
});

test('one that arrived holds up an export until it is declined, and goes from the page when confirmed elsewhere', async ({
  page,
  sandbox,
  server,
  expectedBrowserErrors,
}) => {
  expectedBrowserErrors.push(/data\.leftOutOfGoFormat/);
  await receiveRedaction(sandbox, server, '');
  await server.person.settings.updatePreferences.mutate({ values: { primaryChat: 'chat' } });
  await page.goto(server.signInUrl);
  await page.getByRole('link', { name: 'Home' }).click();

  await page.getByRole('button', { name: 'Data' }).click();
  const data = page.getByRole('dialog', { name: 'Data' });
  const download = data.getByRole('button', { name: 'Download for the Go program' });
  await expect(data.getByRole('alert')).toContainText('waits here');
  await expect(download).toBeDisabled();
  await page.keyboard.press('Escape');

  await page.getByRole('button', { name: 'Review…' }).click();
  await page.getByRole('button', { name: 'Decline, and keep the text' }).click();
  await expect(page.getByText('1 redaction to confirm')).toBeHidden();
  await page.getByRole('button', { name: 'Data' }).click();
  await expect(data).toContainText('1 declined redaction');
  await expect(data).toContainText('It leaves out the history of edits.');
  await expect(download).toBeEnabled();

  await page.goto(`${server.url}/problems/1`);
  await expect(page.getByRole('main')).toContainText(LEAKED);
  const run = await sandbox.dlgWith(
    { env: { DLG_KEY: server.key } },
    'redact',
    '--declined',
    '--yes',
  );
  expect(run.exitCode).toBe(0);
  await expect(page.getByRole('main')).toContainText('with the key [redacted] since');
});

test('a redaction at the command line masks drafts, and empties Memory’s search', async ({
  page,
  sandbox,
  server,
}) => {
  await server.person.problems.create.mutate({ title: 'Rotate', context: `It is ${LEAKED}` });
  await page.goto(server.signInUrl);
  await page.getByRole('button', { name: 'New problem' }).first().click();
  await page.getByLabel('Title').fill(`A draft with ${LEAKED}`);
  await page.keyboard.press('Escape');

  const search = page.getByLabel('Search the memory');
  for (const words of [`${LEAKED} first`, LEAKED]) {
    await page.getByRole('link', { name: 'Home' }).click();
    await expect(search).toBeHidden();
    await page.getByRole('link', { name: 'Memory' }).click();
    await search.fill(words);
    await expect(page).toHaveURL(/q=/);
  }

  const env = { DLG_KEY: server.key };
  await sandbox.dlgWith({ env }, 'redact', '--text', LEAKED, '--yes');
  await expect(search).toHaveValue('');
  await expect(page).not.toHaveURL(/q=/);
  await expect.poll(() => storedIn(page)).toContain('A draft with [redacted]');
  expect(await storedIn(page)).not.toContain(LEAKED);

  await page.goBack();
  await expect(search).toBeHidden();
  await page.goBack();
  await expect(search).toHaveValue('');
  await expect(page).not.toHaveURL(/q=/);
});

test('one that the server did not make masks what an edit began from, and warns of the rest', async ({
  page,
  sandbox,
  server,
}) => {
  await server.person.problems.create.mutate({ title: 'Rotate', context: `It is ${LEAKED}` });
  await page.goto(`${server.url}/problems/1?do=edit#key=${server.key}`);
  await page.getByRole('dialog').getByLabel('Context').fill(`${LEAKED} was the old key`);
  await page.goto('about:blank');

  const env = { DLG_KEY: server.key, DLG_NO_SERVER: '1' };
  await sandbox.dlgWith({ env }, 'redact', '--text', LEAKED, '--yes');
  await page.goto(`${server.url}/problems/1?do=edit`);

  await expect(page.getByRole('dialog').getByLabel('Context')).toHaveValue(
    '[redacted] was the old key',
  );
  await expect(page.getByText('Look through Browser drafts')).toBeVisible();
  expect(await storedIn(page)).not.toContain(LEAKED);
});
