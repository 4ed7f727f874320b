import { expectAccessible } from '../support/accessibility';
import { expect, test } from '../support/test';
import { openProblem, pasteAnalysis, seedProblem } from './seed';

const problemId = 1;
const ADA = `[K1] DISAGREE (blocker): A crash between \`send\` and \`markDone\` still sends the email twice, because the outbox row is only marked afterwards. The provider takes an idempotency key, which makes the table unnecessary.
EVIDENCE: src/worker.js:9 \`sleep(5000)\`
[K2] PARTIAL (major): Five seconds is too slow for a password reset.
[NEW] (minor) Nothing ever deletes old rows from the outbox.`;
const BOB = `[K1] AGREE: It holds.
[K2] DISAGREE: Use \`LISTEN/NOTIFY\` and do not poll at all.
[NEW] (major) The outbox table grows without bound.`;

test.beforeEach(async ({ sandbox, server }) => {
  await seedProblem(sandbox, server);
  await pasteAnalysis(server);
  await server.person.reviews.addReply.mutate({ problemId, reviewer: 'ada', body: ADA });
  await server.person.reviews.addReply.mutate({ problemId, reviewer: 'bob', body: BOB });
  await pasteAnalysis(server, {
    questions: [{ question: 'How late may an email be?', assumption: 'One minute' }],
    objections: [
      { point: 'K1', reviewer: 'ada', recommendation: 'reject', reason: 'Keys expire in a day.' },
    ],
  });
  for (const reviewer of ['ada', 'bob'])
    await server.person.reviews.skip.mutate({ problemId, reviewer });
});

const partsOf = (page) => ({
  card: page.getByRole('region', { name: 'To settle' }).getByRole('article'),
  async key(key: string) {
    await expect(page.locator('[data-card] [aria-disabled]')).toHaveCount(0);
    await page.keyboard.press(key);
  },
});

test('each card is one key, worst first, and every choice is undone', async ({ page, server }) => {
  const show = () => server.person.problems.get.query({ problemId });
  const before = await show();
  await openProblem(page, server, 'overview&do=settle');
  const { card, key } = partsOf(page);

  await expect(card).toBeFocused();
  await expect(card).toContainText(/Blocker.*idempotency key.*Not found.*Advice.*Keys expire/s);
  await expect(page.getByRole('tab', { name: /Overview/ })).toContainText('5');
  await expect(page.getByRole('region', { name: 'Points' })).toContainText('5 cards');
  await expectAccessible(page);

  const order = [/^K1/, /^Question/, /^K2/, /^N2/, /^N1/];
  for (const name of order) {
    await expect(card).toHaveAccessibleName(name);
    await expect(card).toBeFocused();
    await key('1');
  }
  await expect(page.getByRole('region', { name: 'Nothing left to settle' })).toBeFocused();
  expect((await show()).cards).toEqual([]);

  for (const name of order.toReversed()) {
    await key('Control+z');
    await expect(card).toHaveAccessibleName(name);
    await expect(card).toBeFocused();
  }
  expect((await show()).cards).toEqual(before.cards);
});

test('a double click, a held key and typing settle only their own card', async ({
  page,
  server,
}) => {
  const { button } = await openProblem(page, server, 'overview&do=settle');
  const { card, key } = partsOf(page);

  await page.getByRole('button', { name: /^N1/ }).click();
  await button('Accept').dblclick();
  await expect(card).toHaveAccessibleName(/^K1/);
  await expect(button('Go with ada')).toBeEnabled();

  await page.keyboard.down('1');
  await expect(button('Use assumption')).toBeEnabled();
  await page.keyboard.down('1');
  await page.keyboard.up('1');
  await key('2');
  await page.keyboard.type('1 or 2 seconds, u know');
  await page.keyboard.press('Control+Enter');

  await expect(card).toHaveAccessibleName(/^K2/);
  await expect(button('Go with ada')).toBeEnabled();
  await key('4');
  await page.keyboard.type('Poll 2 times a second');
  await page.reload();
  await expect(card.getByRole('textbox')).toHaveValue('Poll 2 times a second');
  expect(await server.person.problems.get.query({ problemId })).toMatchObject({
    answers: [{ text: '1 or 2 seconds, u know' }],
    cards: [{ key: 'K2' }],
  });
});

test('a duplicate is merged into one card with both authors, and one objection is deferred', async ({
  page,
  server,
}) => {
  const { button, menuItem } = await openProblem(page, server);
  const { card } = partsOf(page);
  const queue = page.getByRole('region', { name: 'To settle' });

  await queue.getByRole('button', { name: /^N2/ }).click();
  await button('More').click();
  await menuItem('Merge into N1').click();
  await expect(card).toHaveAccessibleName(/^N1/);
  await expect(card).toContainText(/Major.*ada.*Minor.*deletes old rows.*bob.*without bound/s);

  await queue.getByRole('button', { name: /^K2/ }).click();
  await button('More').click();
  await menuItem('Defer bob’s objection').click();
  await expect(queue.getByRole('status')).toContainText('deferred bob’s objection');
  await button('Go with ada').click();
  await expect(queue.getByRole('status')).toContainText('you went with ada');

  await page.getByRole('link', { name: 'Home' }).first().click();
  await expect(page.getByRole('region', { name: 'Needs you' })).toContainText('3 to settle');
});

test('an undo that does not reach the server can be tried again', async ({
  page,
  server,
  expectedBrowserErrors,
}) => {
  expectedBrowserErrors.push(/board\.undo/);
  const { button } = await openProblem(page, server);
  const queue = page.getByRole('region', { name: 'To settle' });
  await queue.getByRole('button', { name: /^K2/ }).click();
  await button('Go with ada').click();

  await page.route(/board\.undo/, (route) => route.abort(), { times: 1 });
  await queue.getByRole('button', { name: 'Undo' }).click();
  await expect(page.getByText('The server did not answer').first()).toBeVisible();
  await queue.getByRole('button', { name: 'Undo' }).click();
  await expect(partsOf(page).card).toHaveAccessibleName(/^K2/);
});

test('a choice is undone after a look at other tabs', async ({ page, server }) => {
  const { button } = await openProblem(page, server);
  const queue = page.getByRole('region', { name: 'To settle' });
  await queue.getByRole('button', { name: /^K2/ }).click();
  await button('Go with ada').click();
  await expect(queue.getByRole('status')).toContainText('you went with ada');

  await page.getByRole('tab', { name: 'Activity' }).click();
  await expect(queue).toBeHidden();
  await page.getByRole('tab', { name: 'Decisions' }).click();
  await queue.getByRole('button', { name: 'Undo' }).click();

  await expect(partsOf(page).card).toHaveAccessibleName(/^K2/);
  await expect(queue.getByRole('button', { name: 'Undo' })).toBeHidden();
});
