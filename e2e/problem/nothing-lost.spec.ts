import type { Locator, Page } from '@playwright/test';
import {
  fencedJson,
  SAMPLE_FILES,
  SAMPLE_FINAL,
  SAMPLE_PROBLEM,
  sampleAnalysis,
} from '@/server/testing/samples';
import { expectAccessible } from '../support/accessibility';
import type { TestServer } from '../support/server';
import { expect, test } from '../support/test';

const problemId = 1;
const QUESTION = 'How late may an email be?';

const show = (server: TestServer) => server.person.problems.get.query({ problemId });
const button = (within: Page | Locator, name: string) =>
  within.getByRole('button', { name, exact: true });

async function open(page: Page, server: TestServer, query: string) {
  await page.goto(`${server.url}/problems/${problemId}?${query}#key=${server.key}`);
}

async function acceptAnalysis(server: TestServer) {
  const analysisId = (await show(server)).analysis.id;
  await server.person.decisions.acceptAnalysis.mutate({ problemId, analysisId });
}

test.beforeEach(async ({ sandbox, server: { person } }) => {
  sandbox.commit(SAMPLE_FILES);
  await person.problems.create.mutate(SAMPLE_PROBLEM);
  const text = fencedJson(
    sampleAnalysis({ questions: [{ question: QUESTION, assumption: 'One minute' }] }),
  );
  await person.primary.copyPrompt.mutate({ problemId, stage: 'analyse' });
  await person.primary.pasteAnswer.mutate({ problemId, stage: 'analyse', text });
});

test('an old draft replaces what was saved since only once that has been read', async ({
  page,
  server,
  expectedBrowserErrors,
}) => {
  expectedBrowserErrors.push(/409/);
  await open(page, server, 'do=edit');
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Context').fill('An old draft');
  await page.keyboard.press('Escape');
  await server.person.problems.edit.mutate({ problemId, context: 'Saved since' });

  await page.reload();
  await button(page.getByRole('region', { name: 'Context' }), 'Edit').click();
  await button(dialog, 'Save').click();
  await expect(dialog).toContainText('has changed since you saw it');
  await expect(dialog).toContainText('It now says: Saved since');
  expect((await show(server)).context).toBe('Saved since');
  await expectAccessible(page);

  await button(dialog, 'Keep my draft').click();
  await button(dialog, 'Save').click();
  await expect(dialog).toBeHidden();
  expect((await show(server)).context).toBe('An old draft');
});

test('a folded tick does not replace a newer ruling', async ({ page, server }) => {
  const { person } = server;
  const [{ id: questionId }] = (await show(server)).analysis.questions;
  await person.primary.answerQuestion.mutate({
    problemId,
    questionId,
    answer: 'A second',
    pointKeys: ['K1'],
  });
  await open(page, server, 'tab=overview');
  const question = page.getByRole('listitem', { name: QUESTION });
  await button(question, 'Edit answer').click();
  await question.getByRole('textbox').fill('An hour');
  await question.getByText('Also record a point decision').click();
  await question.getByLabel(/^K2/).check();

  for (const key of ['K1', 'K2'])
    await person.board.rule.mutate({ problemId, key, call: { side: 'own', text: 'Newer' } });
  await expect(question).toContainText('The ruling on K2 changed after you ticked it');
  await button(question, 'Save answer').click();
  await expect(button(question, 'Edit answer')).toBeVisible();

  expect(await show(server)).toMatchObject({
    answers: [{ text: 'An hour' }],
    board: [{ ruling: { text: 'Newer' } }, { ruling: { text: 'Newer' } }],
  });
});

test('two presses at once make one thing, in a form on the page and in a dialog', async ({
  page,
  server,
}) => {
  const pressTwice = async (name: string) => {
    await expect(button(page, name)).toBeEnabled();
    await button(page, name).evaluate((element: HTMLElement) => [element.click(), element.click()]);
  };
  await open(page, server, 'tab=overview');
  const note = page.getByRole('textbox', { name: 'Note' });
  await note.fill('Only once');
  await pressTwice('Add note');
  await expect(note).toHaveValue('');
  expect((await show(server)).notes).toHaveLength(1);

  await page.getByRole('link', { name: 'Home' }).click();
  await button(page, 'Decide now').first().click();
  for (const name of ['Problem', 'Decision', 'Why'])
    await page.getByRole('textbox', { name, exact: true }).fill(name);
  await pressTwice('Approve decision');
  await expect(page).toHaveURL(/problems\/2/);
  expect(await server.person.problems.list.query()).toHaveLength(2);
});

test('approving again keeps the terms, and offers to rewrite a text older than a ruling', async ({
  page,
  server,
}) => {
  const { person } = server;
  await acceptAnalysis(server);
  await person.compat.approve.mutate({ problemId, note: 'Behind a flag.', nothingToBuild: true });
  await person.board.rule.mutate({
    problemId,
    key: 'K2',
    call: { side: 'own', text: 'Never poll.' },
  });

  await open(page, server, 'tab=decisions&do=approve');
  const dialog = page.getByRole('dialog', { name: 'Approve the brief' });
  const older = dialog.getByRole('group', { name: 'Older than your calls' });
  await expect(older).toContainText('Your ruling on K2');
  await expect(dialog.getByRole('group', { name: 'Your rulings' })).toContainText('Never poll.');
  await expect(dialog.getByRole('textbox')).toHaveValue('Behind a flag.');
  await expectAccessible(page);

  await button(older, 'Have it rewritten').click();
  await expect(page.getByRole('dialog', { name: /final/i })).toBeVisible();
  await page.keyboard.press('Escape');
  await person.primary.pasteAnswer.mutate({
    problemId,
    stage: 'finalise',
    text: fencedJson(SAMPLE_FINAL),
  });
  await expect(older).toBeHidden();

  await button(dialog, 'I have read it').click();
  await button(dialog, 'Approve').click();
  await expect(dialog).toBeHidden();
  expect((await show(server)).approval).toMatchObject({
    note: 'Behind a flag.',
    nothingToBuild: true,
  });
});

test('Decide now says what it replaces, and Reopen asks and can be undone', async ({
  page,
  server,
}) => {
  await acceptAnalysis(server);
  await server.person.compat.approve.mutate({ problemId, note: 'Behind a flag.' });
  const { approval } = await show(server);
  await open(page, server, 'tab=decisions');
  const dialog = page.getByRole('dialog');

  await page.getByRole('button', { name: 'Problem actions' }).click();
  await page.getByRole('menuitem', { name: /Decide now/ }).click();
  await expect(dialog).toContainText('This replaces the approved decision');
  await expect(dialog).toContainText(QUESTION);
  await page.keyboard.press('Escape');

  await button(page, 'Change the decision').click();
  await page.getByRole('menuitem', { name: 'Reopen' }).click();
  await expect(dialog).toContainText('takes back your approval');
  expect((await show(server)).state).toBe('approved');

  await button(dialog, 'Reopen').click();
  await expect(button(page, 'Undo reopening')).toBeVisible();
  await button(page, 'Undo').click();
  await expect(button(page, 'Read approved brief')).toBeVisible();
  expect(await show(server)).toMatchObject({ state: 'approved', approval });
});

const reply = (server: TestServer, body: string) =>
  server.person.reviews.addReply.mutate({ problemId, reviewer: 'ada', body });

test('a card that changed while its field was being typed in is not settled unread', async ({
  page,
  server,
  expectedBrowserErrors,
}) => {
  expectedBrowserErrors.push(/409/);
  await reply(server, '[K1] DISAGREE (blocker): Use a lock.');
  await open(page, server, 'tab=decisions');
  const card = page.getByRole('article', { name: /^K1/ });
  await button(card, 'Own words').click();
  await card.getByRole('textbox').fill('It is simpler');

  await reply(server, '[K1] DISAGREE (blocker): Drop the table.');
  await expect(card).toContainText('Drop the table.');
  await button(card, 'Go with ada').click();
  await expect(page.locator('[data-sonner-toast]')).toContainText('has changed since you saw it');
  await expect(card.getByRole('textbox')).toHaveValue('It is simpler');

  await button(card, 'Go with ada').click();
  await expect(card).toBeHidden();
  expect((await show(server)).board[0].ruling.text).toMatch(/Drop the table[^]*It is simpler/);
});

test('own words are kept when their point is settled elsewhere', async ({ page, server }) => {
  await reply(server, '[K1] DISAGREE (blocker): Use a lock.');
  await open(page, server, 'tab=decisions');
  await button(page, 'Own words').click();
  await page.getByLabel('Your own words').fill('It is simpler');

  await server.person.board.resolve.mutate({ disagreementId: 1, resolution: 'reject' });
  await button(page, 'Change ruling on K1').click();
  await expect(page.getByLabel('Your own words')).toHaveValue('It is simpler');
});

test('an open approval takes on the terms that another tab approved with', async ({
  page,
  server,
}) => {
  const terms = { note: 'Behind a flag.', nothingToBuild: true };
  await acceptAnalysis(server);
  await open(page, server, 'tab=decisions&do=approve');
  const dialog = page.getByRole('dialog', { name: 'Approve the brief' });
  await expect(dialog).toContainText('Exact text');

  await server.person.compat.approve.mutate({ problemId, ...terms });
  await expect(dialog).toContainText('It was approved elsewhere');
  await expect(dialog.getByRole('textbox')).toHaveValue(terms.note);
  await expect(dialog.getByLabel('Nothing to build')).toBeChecked();
  await server.person.problems.edit.mutate({ problemId, title: 'Reworded' });
  await expect(dialog).toContainText('What changed');

  await button(dialog, 'I have read it').click();
  await button(dialog, 'Approve').click();
  await expect(dialog).toBeHidden();
  expect(await show(server)).toMatchObject({ state: 'approved', approval: terms });
});

test('Decide now names the terms it leaves, keeps its tick, and shows a ruling made meanwhile', async ({
  page,
  server,
}) => {
  const { person } = server;
  await acceptAnalysis(server);
  await person.compat.approve.mutate({ problemId, note: 'Behind a flag.', nothingToBuild: true });
  await person.decisions.reopen.mutate({ problemId });
  const dialog = page.getByRole('dialog');
  const tick = dialog.getByRole('checkbox', { name: 'Nothing to build' });
  async function decideNow() {
    await button(page, 'Problem actions').click();
    await page.getByRole('menuitem', { name: /Decide now/ }).click();
  }

  await open(page, server, 'tab=decisions');
  await decideNow();
  await expect(dialog).toContainText(/Not carried over.*Behind a flag.*Nothing to build/);
  for (const name of ['Decision', 'Why'])
    await dialog.getByRole('textbox', { name, exact: true }).fill(name);
  await tick.check();
  await page.reload();
  await decideNow();
  await expect(tick).toBeChecked();
  await expect(button(dialog, 'Approve decision')).toBeEnabled();

  await person.board.rule.mutate({
    problemId,
    key: 'K2',
    call: { side: 'own', text: 'Never poll.' },
  });
  await expect(button(dialog, 'I have read it')).toBeInViewport();
  await expect(button(dialog, 'Approve decision')).toBeDisabled();
  await expectAccessible(page);
  await button(dialog, 'I have read it').click();
  await button(dialog, 'Approve decision').click();
  await expect(dialog).toBeHidden();
  expect((await show(server)).approval).toMatchObject({ note: '', nothingToBuild: true });
});
