import type { Page } from '@playwright/test';
import { sampleAnalysis } from '@/server/testing/samples';
import { createProblem, selectAndApprove, setUpAgents, signInAt } from './activity/seed';
import { expect, test } from './support/test';

async function choose(page: Page, typed: string, label: string) {
  await expect(page.getByRole('heading', { level: 1 })).toBeVisible();
  await expect(page.getByRole('dialog')).toBeHidden();
  await page.keyboard.press('ControlOrMeta+k');
  await page.getByRole('combobox', { name: 'Find a problem or a command' }).fill(typed);
  await expect(page.getByRole('option', { selected: true })).toHaveText(label);
  await page.keyboard.press('Enter');
}

test('the palette starts the work, and leads to what then needs the person', async ({
  page,
  sandbox,
  server,
}) => {
  const answer = sampleAnalysis({
    questions: [{ question: 'How late?', assumption: 'A minute.' }],
  });
  setUpAgents(sandbox, [{ answer }], [{ answer }]);
  await createProblem(server);
  await signInAt(page, server, '/problems/1');

  await choose(page, 'go on until', 'Go on until I am needed');
  await expect(page.getByRole('button', { name: 'Go', exact: true })).toBeFocused();

  await choose(page, 'propose', 'Begin with a proposal from everyone');
  await expect(page.getByRole('region', { name: 'Independent proposals' })).toBeVisible();

  await choose(page, 'answer', 'Settle what needs me');
  await expect(page.locator(':focus')).toContainText('How late?');
});

test('the palette opens each dialog of a decided problem', async ({ page, server }) => {
  await selectAndApprove(server, (await createProblem(server)).problemId);
  await signInAt(page, server, '/problems/1');

  for (const [label, title] of [
    ['Move the problem', 'Move #1'],
    ['Add a sub-problem', 'New sub-problem'],
    ['Set the domain', 'Set the domain'],
    ['Decide this now', 'Decide now'],
    ['Reopen the decision', 'Reopen'],
    ['Revisit the decision', 'Revisit'],
    ['Send for implementation', 'Send'],
    ['Sync', 'Sync'],
  ]) {
    await choose(page, label, label);
    await expect(page.getByRole('dialog', { name: title })).toBeVisible();
    await page.keyboard.press('Escape');
  }
});
