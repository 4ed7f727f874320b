import type { Page } from '@playwright/test';
import type { TestServer } from './support/server';
import { expect, test } from './support/test';

const treeItem = (page: Page, name: string) => page.getByRole('treeitem', { name });

async function decide(server: TestServer, title: string, decision: string) {
  const input = { problem: { title }, decision: { title: decision }, rationale: 'It is simple.' };
  const { digest } = await server.person.decisions.previewDecideNow.query(input);
  return server.person.decisions.decideNow.mutate({ ...input, digest });
}

test('saves a problem and a sub-problem before any setup, and walks the tree by keyboard', async ({
  page,
  server,
}) => {
  await page.goto(server.signInUrl);
  await expect(page).toHaveTitle('Home · shop');

  await page.getByRole('button', { name: 'Describe a problem' }).click();
  await page.getByLabel('Title').fill('Emails go out twice');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Emails go out twice');

  await page.getByRole('button', { name: 'New problem' }).click();
  await page.getByLabel('Title').fill('<b>Retry</b> policy');
  await page.getByLabel('Part of #1').check();
  await page.getByRole('button', { name: 'Create problem' }).dblclick();
  const child = treeItem(page, '<b>Retry</b> policy');
  await expect(child).toHaveAttribute('aria-level', '2');
  expect(await server.person.problems.list.query()).toHaveLength(2);
  await expect(child).toHaveAccessibleName(/needs you: Analyse/);

  await page.getByRole('tree').press('ArrowLeft');
  await page.keyboard.press('ArrowLeft');
  await expect(child).toBeHidden();
  await page.keyboard.press('Enter');
  await expect(page).toHaveURL(`${server.url}/problems/1`);

  await server.person.problems.create.mutate({ title: 'Slow checkout' });
  await expect(treeItem(page, 'Slow checkout')).toBeVisible();
  await page.getByLabel('Filter problems').fill('POLICY retry');
  await expect(page.getByRole('treeitem')).toHaveText([/Emails/, /Retry/]);
});

test('Decide now approves exactly the brief that it shows, however long', async ({
  page,
  server,
}) => {
  await page.goto(server.signInUrl);
  await page.getByRole('button', { name: 'Decide now' }).click();

  const dialog = page.getByRole('dialog', { name: 'Decide now' });
  await dialog.getByLabel('Problem', { exact: true }).fill('Which date library?');
  await dialog.getByLabel('Decision', { exact: true }).fill('Use Intl');
  await expect(dialog.getByRole('button', { name: 'Approve decision' })).toBeDisabled();
  await dialog.getByLabel('Details').fill('More than an address can hold. '.repeat(1000));
  await dialog.getByLabel('Why').fill('It is built in.');
  await dialog.getByLabel('Nothing to build').check();

  const brief = dialog.getByRole('group', { name: 'Brief' });
  await expect(brief).toContainText('It is built in.');
  const shown = await brief.textContent();
  await dialog.getByRole('button', { name: 'Approve decision' }).click();

  await expect(page).toHaveURL(`${server.url}/problems/1?tab=decisions`);
  expect((await server.person.decisions.brief.query({ approvalId: 1 })).brief).toBe(shown);
  expect(await server.person.problems.list.query()).toMatchObject([
    { state: 'approved', nextStep: 'none' },
  ]);
});

test('the inbox shows next steps, offers a bulk send and restores what was deleted', async ({
  page,
  server,
}) => {
  await decide(server, 'Emails go out twice', 'Use an outbox');
  await decide(server, 'Slow checkout', 'Cache the tax rates');
  for (let n = 3; n <= 13; n++)
    await server.person.problems.create.mutate({ title: `Question ${n}` });
  await server.person.problems.delete.mutate({ problemId: 3 });
  await page.goto(server.signInUrl);

  const needsYou = page.getByRole('region', { name: 'Needs you' });
  await expect(needsYou.getByRole('listitem')).toHaveCount(8);
  await expect(needsYou.getByRole('listitem').first()).toContainText(
    /Question 13.*Analyse the problem/,
  );
  await needsYou.getByRole('button', { name: 'Show 2 more' }).click();
  await expect(needsYou.getByRole('listitem')).toHaveCount(10);
  await expect(page.getByRole('region', { name: 'Recent decisions' })).toContainText(
    'Use an outbox',
  );

  await page.getByRole('button', { name: 'Recently deleted' }).click();
  await page.getByRole('button', { name: 'Restore #3' }).click();
  await expect(treeItem(page, 'Question 3')).toBeVisible();

  await page.getByRole('checkbox', { name: 'Send #1' }).check();
  await page.getByRole('checkbox', { name: 'Send #2' }).check();
  await page.getByRole('button', { name: 'Send 2' }).click();
  await expect(page.getByRole('dialog')).toContainText('Use an outbox');
  await expect(page.getByRole('dialog')).toContainText('Cache the tax rates');
});

test('the printed link resumes at the last problem, and Home and old links still work', async ({
  page,
  context,
  server,
}) => {
  for (const title of ['First', 'Second']) await server.person.problems.create.mutate({ title });
  await page.goto(server.signInUrl);
  await treeItem(page, 'First').click();
  await expect.poll(async () => (await server.person.settings.setup.query()).lastProblemId).toBe(1);
  await page.close();

  await server.restart();
  const again = await context.newPage();
  await again.goto(server.signInUrl);
  await expect(again).toHaveTitle('(2) First · shop');
  await again.getByRole('link', { name: 'Home' }).click();
  await expect(again).toHaveTitle('(2) Home · shop');
  await again.reload();
  await expect(again.getByRole('region', { name: 'Needs you' })).toBeVisible();

  const tabs = {
    reviewers: 'Reviews',
    decision: 'Decisions',
    history: 'Activity',
    board: 'Decisions',
    cost: 'Activity',
    overview: 'Overview',
    more: 'Activity',
  };
  for (const [old, name] of Object.entries(tabs)) {
    await again.goto(`${server.url}/#2/${old}`);
    await expect(again.getByRole('tab', { name, selected: true })).toBeVisible();
    await expect(again).toHaveTitle('(2) Second · shop');
  }
});

test('the palette finds problems and runs actions', async ({ page, server }) => {
  for (const title of ['Emails go out twice', 'Slow checkout', 'Retry 2 times']) {
    await server.person.problems.create.mutate({ title });
  }
  await page.goto(server.signInUrl);
  await expect(page.getByRole('tree')).toBeVisible();

  async function run(typed: string, best: string) {
    await page.keyboard.press('ControlOrMeta+k');
    const field = page.getByRole('combobox', { name: 'Find a problem or a command' });
    await field.fill(typed);
    await expect(page.getByRole('option', { selected: true })).toContainText(best);
    await page.keyboard.press('Enter');
    await expect(field).toBeHidden();
  }

  await run('2', 'Slow checkout');
  await expect(page).toHaveTitle(/ Slow checkout · shop$/);
  await run('twice emails', 'Emails go out twice');
  await expect(page).toHaveTitle(/ Emails go out twice · shop$/);
  await run('activity', 'Go to Activity');
  await expect(page.getByRole('tab', { name: 'Activity', selected: true })).toBeVisible();
  await run('dark', 'Dark theme');
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'dark');

  await run('cancel', 'Cancel all jobs');
  await page.getByRole('button', { name: 'Stop all jobs' }).click();
  await expect(page.getByText('No job was running')).toBeVisible();
  await expect(page.getByRole('dialog')).toBeHidden();

  await run('edit', 'Edit the problem');
  await expect(page.getByRole('dialog').getByLabel('Title')).toHaveValue('Emails go out twice');
});

test('the palette offers no change to a decision while it is being sent', async ({
  page,
  server,
}) => {
  const { problemId } = await decide(server, 'Emails go out twice', 'Use an outbox');
  await page.goto(server.signInUrl);
  await treeItem(page, 'Emails go out twice').click();
  await expect(page).toHaveTitle('Emails go out twice · shop');

  const changes = page.getByRole('option', { name: /^(Edit|Defer|Delete) the problem|^Send for/ });
  await page.keyboard.press('ControlOrMeta+k');
  await expect(changes).toHaveCount(4);

  const problemIds = [problemId];
  const { digest } = await server.person.sending.preview.query({ problemIds });
  await server.person.sending.copyBrief.mutate({ problemIds, digest });

  await expect(page.getByRole('option', { name: 'See the implementation' })).toBeVisible();
  await expect(changes).toHaveCount(0);
});

test('About asks for updates only on a click, and says that no source is named', async ({
  page,
  server,
  sandbox,
}) => {
  const asked: string[] = [];
  page.on(
    'request',
    (request) => request.url().includes('checkForUpdates') && asked.push(request.url()),
  );
  await page.goto(server.signInUrl);

  await page.getByRole('button', { name: 'About' }).click();
  await expect(page.getByRole('dialog')).toContainText(sandbox.project.ledgerFile);
  expect(asked).toEqual([]);

  await page.getByRole('button', { name: 'Check for updates' }).click();
  await expect(page.getByText('This copy names no release source')).toBeVisible();
  expect(asked).toHaveLength(1);
});
