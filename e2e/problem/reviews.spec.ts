import { readFileSync } from 'node:fs';
import { SAMPLE_PROBLEM } from '@/server/testing/samples';
import { expect, test } from '../support/test';
import { openProblem, pasteAnalysis, seedProblem } from './seed';

test.beforeEach(async ({ sandbox, server }) => {
  await seedProblem(sandbox, server, { secondary_names: ['grok'] });
  await pasteAnalysis(server);
});

test('what is recorded is what is copied: full first, then what changed', async ({
  page,
  server,
}) => {
  const { dialog, button, menuItem, clipboard } = await openProblem(page, server, 'reviews');
  const card = page.getByRole('group', { name: 'grok' });

  async function recorded() {
    const { reviewers } = await server.person.problems.get.query({ problemId: 1 });
    const texts = reviewers[0]!.handoffs.map(({ id }) =>
      server.person.reviews.handoff.query({ handoffId: id }),
    );
    return (await Promise.all(texts)).map(({ text }) => text);
  }

  await expect(card).toContainText(/Full text · .*Blind/);
  await button('Preview').click();
  await expect(dialog).toContainText(SAMPLE_PROBLEM.context);
  await page.keyboard.press('Escape');
  expect(await recorded()).toEqual([]);

  await button('Copy handoff').click();
  await expect(card.getByRole('textbox')).toBeFocused();
  await expect.poll(clipboard).toContain(SAMPLE_PROBLEM.context);
  expect(await recorded()).toEqual([await clipboard()]);

  await pasteAnalysis(server);
  await expect(card).toContainText('Only what changed');
  await button('More').click();
  await menuItem('Copy the full text again').click();
  await dialog.getByRole('button', { name: 'Copy handoff' }).click();
  await expect(dialog).toBeHidden();
  const [, again] = await recorded();
  expect(again).toContain(SAMPLE_PROBLEM.context);
  await expect.poll(clipboard).toBe(again);
});

test('a line range is attached, and the handoff is saved as a file', async ({
  page,
  server,
  expectedBrowserErrors,
}) => {
  expectedBrowserErrors.push(/404.*peekHandoff/);
  const { dialog, button, menuItem } = await openProblem(page, server, 'reviews');

  await button('More').click();
  await menuItem('Attach project files').click();
  await dialog.getByLabel('Attach a project file').fill('src/missing.js');
  await button('Attach').click();
  await expect(dialog.getByRole('alert')).toContainText('does not exist');

  await dialog.getByLabel('Attach a project file').fill('src/worker.js:3-4');
  await button('Attach').click();
  await expect(dialog.getByRole('group', { name: 'Handoff text' })).toContainText('markDone');

  const download = page.waitForEvent('download');
  await button('Save as a file').click();
  const saved = readFileSync(await (await download).path(), 'utf8');
  const { text } = await server.person.reviews.peekHandoff.query({
    problemId: 1,
    reviewer: 'grok',
  });
  expect(saved).toBe(text);
  expect(text).toContain('markDone');
});

test('a reply gets a receipt, and a correction is marked as the person’s', async ({
  page,
  server,
}) => {
  const { nextStep, dialog, button } = await openProblem(page, server, 'reviews');
  const reply = 'Thanks.\n\n[K1] DISAGREE: a unique index is enough.\n\n[K9] AGREE: fine.';

  await page.getByLabel('Reply from grok').fill(reply);
  await button('Save reply').click();
  const [first, second] = ['K1', 'K2'].map((name) => dialog.getByRole('listitem', { name }));
  await expect(second!).toContainText('Left unanswered');
  await expect(dialog.getByRole('list', { name: 'not on the board' })).toContainText('K9');
  await first!.getByRole('button', { name: 'line 3' }).click();
  await expect(dialog.getByRole('mark')).toHaveText('[K1] DISAGREE: a unique index is enough.');

  await button('Correct the stance on K1').click();
  await page.getByRole('menuitemradio', { name: 'Partial' }).click();
  await expect(first!).toContainText('Corrected by you (read as: Disagree)');
  await button('Done').click();
  await expect(page.getByRole('list', { name: 'Saved replies' })).toContainText('1 partial');
  await expect(nextStep).toContainText('Process the replies');
});

test('a reply of nearly 2 MiB is pasted, and shown a page at a time', async ({ page, server }) => {
  const { dialog, button } = await openProblem(page, server, 'reviews');
  const reply = `[K1] AGREE: it holds.\n\n${'a line of filler\n'.repeat(120_000)}the end`;

  await page.getByLabel('Reply from grok').focus();
  await page.evaluate((text) => navigator.clipboard.writeText(text), reply);
  await page.keyboard.press('ControlOrMeta+V');
  await expect(page.getByText('characters pasted')).toBeVisible();
  await button('Save reply').click();

  await button('Previous page').click();
  await expect(dialog.getByRole('group', { name: 'Reply text' })).toContainText('120003the end');
});

test('a reviewer that is added joins a problem whose reviewers were chosen', async ({
  page,
  server,
}) => {
  const { nextStep, dialog, button } = await openProblem(page, server, 'reviews');

  await button('Choose reviewers').click();
  await dialog.getByLabel('grok').uncheck();
  await button('Save').click();
  await expect(page.getByText('No reviewers on this problem')).toBeVisible();

  await button('Add reviewer').click();
  await dialog.getByRole('textbox', { name: 'Name' }).fill('kimi');
  await dialog.getByRole('button', { name: 'Add reviewer' }).click();
  await expect(nextStep).toContainText('needs a review from kimi.');

  await button('Skip this round').click();
  await expect(page.getByRole('group', { name: 'kimi' })).toContainText('Skipped');
});
