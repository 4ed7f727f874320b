import AxeBuilder from '@axe-core/playwright';
import { filesHolding } from '@/server/testing/traces';
import { LEAKED, receiveRedaction } from './support/redaction';
import { expect, test } from './support/test';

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
  await expect(dialog).toContainText('This changes 1 text here');
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);

  await dialog.getByRole('button', { name: 'Remove for good' }).click();
  await expect(dialog).toBeHidden();
  await expect(notice).toBeHidden();
  expect(filesHolding(sandbox.project, LEAKED)).toEqual([]);
});
