import type { Locator } from '@playwright/test';
import { fencedJson, SAMPLE_FINAL } from '@/server/testing/samples';
import type { TestServer } from '../support/server';
import { expect, test } from '../support/test';
import { openProblem, pasteAnalysis, seedProblem } from './seed';

const RESERVED = '[K1] AGREE: on paper. However, it loses orders in a crash.';
const PLAIN = '[K2] AGREE: five seconds suits a receipt.';
const ASIDE = 'The mailer bills us twice for a retry.';

test.beforeEach(async ({ sandbox, server }) => {
  await seedProblem(sandbox, server, { secondary_names: ['grok', 'kimi'] });
  await pasteAnalysis(server);
});

function reply(server: TestServer, reviewer: string, ...passages: string[]) {
  const body = passages.join('\n\n');
  return server.person.reviews.addReply.mutate({ problemId: 1, reviewer, body });
}

function markOf(dialog: Locator, line: number) {
  return dialog.getByRole('button', { name: `Line ${line}:` });
}

function press(within: Locator, name: string) {
  return within.getByRole('button', { name, exact: true }).click();
}

/** Selects from the start of one phrase to the end of another, as a drag would. */
async function selectWords(text: Locator, from: string, to: string) {
  await text.evaluate(
    (box, [from, to]) => {
      const nodes = [...box.querySelectorAll('[data-line]')].flatMap(
        (line) => line.firstChild ?? [],
      );
      const start = nodes.find((node) => node.textContent!.includes(from))!;
      const end = nodes.find((node) => node.textContent!.includes(to))!;
      const until = end.textContent!.indexOf(to) + to.length;
      getSelection()!.setBaseAndExtent(start, start.textContent!.indexOf(from), end, until);
    },
    [from, to] as const,
  );
}

test('a reservation is marked in the receipt, and one click makes it an objection', async ({
  page,
  server,
}) => {
  const { dialog, button } = await openProblem(page, server, 'reviews');

  await page.getByLabel('Reply from grok').fill(`Thanks.\n\n${RESERVED}\n\n${PLAIN}`);
  await button('Save reply').click();
  await expect(markOf(dialog, 1)).toContainText('Courtesy');
  await expect(markOf(dialog, 3)).toContainText('Unclear · K1');
  await expect(markOf(dialog, 5)).toContainText('Agree · K2');

  const unclear = dialog.getByRole('list', { name: 'Unclear passages' });
  await expect(unclear).toContainText('it loses orders in a crash');
  await press(unclear, 'Disagree');
  await expect(unclear).toBeHidden();
  await expect(markOf(dialog, 3)).toContainText('Disagree · K1 set by you');

  await button('Correct the stance on K1').click();
  await page.getByRole('menuitemradio', { name: 'Partial' }).click();
  await expect(markOf(dialog, 3)).toContainText('Partial · K1');

  await button('Done').click();
  await page.getByRole('tab', { name: 'Decisions' }).click();
  await expect(page.getByRole('article', { name: /^K1/ })).toContainText(
    'it loses orders in a crash',
  );
});

test('unclear words keep the board unsettled, and the next step leads to them', async ({
  page,
  server,
}) => {
  await reply(server, 'grok', RESERVED, PLAIN);
  await reply(server, 'kimi', '[K1] AGREE: it holds.', PLAIN, ASIDE);
  await pasteAnalysis(server);
  const { nextStep } = await openProblem(page, server);

  await expect(nextStep).toContainText('Settle what waits for you');
  await expect(page.getByRole('region', { name: 'Points' })).toContainText('2 cards for you');
  await page.goto(`${server.url}/problems/1?do=place`);
  const rows = page.getByRole('article', { name: /^Unclear/ });
  await expect(rows).toBeFocused();

  await expect(page.getByRole('button', { name: 'grok on K1:' })).toContainText('Unclear');
  await page.getByRole('button', { name: /^K1.*history/ }).click();
  await expect(page.getByRole('list', { name: 'History of K1' })).toContainText(
    /grok.*Unclear.*loses orders/s,
  );

  await press(rows.first(), 'Agree');
  await expect(rows).toContainText('kimi');
  await expect(rows).toBeFocused();
  await expect(nextStep).toContainText('Settle what waits for you');

  await press(rows, 'New concern');
  await expect(rows).toHaveCount(0);
  await expect(page.getByRole('table', { name: 'Points by participants' })).toContainText(
    'The mailer bills us twice',
  );
});

test('a reply with no verdict is waited for, until its words are given a point', async ({
  page,
  server,
}) => {
  await reply(server, 'grok', ASIDE);
  const { dialog, button, menuItem } = await openProblem(page, server, 'reviews');
  const card = page.getByRole('group', { name: 'grok' });

  await expect(card).toContainText('has no verdict');
  await button('Place its words').click();
  await press(dialog.getByRole('list', { name: 'Unclear passages' }), 'Partial');
  await menuItem('On K2').click();
  await expect(markOf(dialog, 1)).toContainText('Partial · K2');

  await button('Done').click();
  await expect(card).toContainText('Replied');
});

test('any words are placed, by selecting them or by keyboard alone', async ({ page, server }) => {
  await reply(server, 'grok', '[K1] AGREE: the index is unique. Rows pile up for ever.', PLAIN);
  const { dialog } = await openProblem(page, server, 'reviews');
  const text = dialog.getByRole('group', { name: 'Reply text' });
  const bar = dialog.getByRole('group', { name: 'Place these words' });
  const board = async () => (await server.person.problems.get.query({ problemId: 1 })).board;

  await page.getByRole('button', { name: 'Round 1 reply' }).click();
  await selectWords(text, 'Rows pile', 'five seconds');
  await expect(bar.getByRole('blockquote')).toHaveText(
    'Rows pile up for ever. [K2] AGREE: five seconds',
  );
  await selectWords(text, 'Rows pile', 'for ever.');
  await bar.getByLabel('Severity').selectOption('Blocker');
  // The answer comes only when the next words have been picked, and must leave them picked.
  let answer;
  const held = new Promise((resolve) => (answer = resolve));
  await page.route(
    /reviews\.place/,
    async (route) => {
      const response = await route.fetch();
      await held;
      await route.fulfill({ response });
    },
    { times: 1 },
  );
  await press(bar, 'New concern');
  await expect(markOf(dialog, 1)).toContainText(/Agree · K1.*Concern · N1 Blocker/);
  expect((await board())[0]).toMatchObject({
    topic: 'Rows pile up for ever.',
    severity: 'blocker',
  });

  await markOf(dialog, 3).focus();
  await page.keyboard.press('Enter');
  await expect(bar).toBeFocused();
  answer();
  await page.getByText('Placed as a concern, N1').waitFor();
  await expect(bar.getByRole('button', { name: 'Disagree' })).toBeEnabled();
  for (const key of ['Tab', 'Tab', 'Tab', 'Tab', 'Enter']) await page.keyboard.press(key);
  await expect(markOf(dialog, 3)).toContainText('Disagree · K2');
  await expect(markOf(dialog, 3)).toBeFocused();
});

test('selecting words neither takes the focus nor picks their whole passage', async ({
  page,
  server,
}) => {
  await reply(server, 'grok', '[K1] AGREE: the index is unique. Rows pile up for ever.');
  const { dialog } = await openProblem(page, server, 'reviews');
  const bar = dialog.getByRole('group', { name: 'Place these words' });

  await page.getByRole('button', { name: 'Round 1 reply' }).click();
  await selectWords(dialog.getByRole('group', { name: 'Reply text' }), 'Rows pile', 'for ever.');

  await expect(bar.getByRole('blockquote')).toHaveText('Rows pile up for ever.');
  await expect(markOf(dialog, 1)).toHaveAttribute('aria-pressed', 'false');
  await expect(bar).not.toBeFocused();
});

test('a reply is moved to its real author, then withdrawn, and stays readable', async ({
  page,
  server,
}) => {
  await reply(server, 'grok', '[K1] DISAGREE: a lock is simpler.');
  const { dialog, button, menuItem } = await openProblem(page, server, 'reviews');
  const saved = (name: string) =>
    page.getByRole('group', { name }).getByRole('button', { name: 'Round 1 reply' });
  const disagreements = async () =>
    (await server.person.problems.get.query({ problemId: 1 })).board
      .flatMap((point) => point.disagreements)
      .map(({ reviewer }) => reviewer);

  await saved('grok').click();
  await button('Move to').click();
  await menuItem('kimi').click();
  await expect(dialog).toContainText('Reply from kimi');
  expect(await disagreements()).toEqual(['kimi']);

  await button('Withdraw…').click();
  await button('Cancel').click();
  expect(await disagreements()).toEqual(['kimi']);
  await button('Withdraw…').click();
  await button('Withdraw reply').click();
  await expect(dialog).toContainText('counts for nothing');
  expect(await disagreements()).toEqual([]);

  await button('Done').click();
  await expect(saved('grok')).toBeHidden();
  await expect(saved('kimi')).toContainText('Withdrawn');
  await saved('kimi').click();
  await expect(dialog).toContainText('a lock is simpler');
});

async function finalise(server: TestServer) {
  const turn = { problemId: 1, stage: 'finalise' } as const;
  await server.person.primary.copyPrompt.mutate(turn);
  await server.person.primary.pasteAnswer.mutate({ ...turn, text: fencedJson(SAMPLE_FINAL) });
}

test('the approval shows all dissent in its authors’ words, worst first', async ({
  page,
  server,
}) => {
  await reply(server, 'grok', RESERVED, '[K2] DISAGREE: a receipt cannot wait five seconds.');
  const { replyId } = await reply(server, 'kimi', PLAIN, ASIDE);
  const selection = { words: ASIDE };
  await server.person.reviews.place.mutate({
    replyId,
    selection,
    as: 'concern',
    severity: 'blocker',
  });
  await pasteAnalysis(server);
  await reply(server, 'grok', '[K2] DISAGREE: as I said before.');
  await finalise(server);

  const { dialog } = await openProblem(page, server, 'decisions&do=approve');
  await expect(
    dialog.getByRole('list', { name: 'In the reviewers’ words' }).getByRole('listitem'),
  ).toContainText([
    /kimi on N1.*Concern.*Blocker.*bills us twice/s,
    /grok on K2.*as I said before.*cannot wait five seconds/s,
    /grok on K1.*Unclear.*loses orders/s,
  ]);

  await dialog.getByRole('button', { name: 'Open the reply at line 1' }).last().click();
  await press(dialog.getByRole('list', { name: 'Unclear passages' }), 'Partial');
  await press(dialog, 'Done');
  await expect(dialog.getByRole('listitem').filter({ hasText: 'grok on K1' })).toContainText(
    'Open disagreement',
  );
});

test('a summary leaves nothing open, and unclear words about no point do', async ({
  page,
  server,
}) => {
  await reply(server, 'grok', 'SUMMARY: A sound plan.', '[K1] AGREE: it holds.', PLAIN);
  const { replyId } = await reply(server, 'kimi', '[K1] AGREE: it holds.', PLAIN, ASIDE);
  await finalise(server);

  const { dialog } = await openProblem(page, server, 'decisions&do=approve');
  await expect(dialog.getByRole('group', { name: 'Before you approve' })).toContainText(ASIDE);
  await expect(dialog).not.toContainText('Nothing is left open');

  await server.person.reviews.place.mutate({ replyId, selection: { words: ASIDE }, as: 'nothing' });
  await expect(dialog).toContainText('Nothing is left open');
  await expect(dialog).toContainText('grok, in summary: A sound plan.');
});

test('deciding now does not go past an objection unseen', async ({ page, server }) => {
  await reply(server, 'grok', RESERVED, '[K2] DISAGREE: a receipt cannot wait.');
  const { dialog, button, menuItem } = await openProblem(page, server);

  await button('Problem actions').click();
  await menuItem('Decide now').click();
  await expect(dialog.getByRole('group', { name: 'Before you approve' })).toContainText(
    /a receipt cannot wait.*loses orders/s,
  );
});
