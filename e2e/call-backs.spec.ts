import { writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Page } from '@playwright/test';
import { sampleAnalysis } from '@/server/testing/samples';
import { createProblem, finished, setUpAgents, signInAt } from './activity/seed';
import { expect, test } from './support/test';

const ASKING = sampleAnalysis({
  questions: [{ question: 'How many workers are there?', assumption: 'One.' }],
});

/** A headless browser has nowhere to show a notification, and no tab of it is ever hidden. */
function standIn() {
  window.shown = [];
  window.asked = 0;
  window.Notification = class {
    static get permission() {
      return localStorage.permission ?? 'default';
    }
    static async requestPermission() {
      window.asked += 1;
      return (localStorage.permission ??= 'granted');
    }
    constructor(title, options) {
      window.shown.push(Object.assign(this, { title, ...options }));
    }
    close() {}
  };
}

function hide(page: Page) {
  return page.evaluate(() => {
    Object.defineProperty(document, 'hidden', { value: true });
    document.hasFocus = () => false;
    document.dispatchEvent(new Event('visibilitychange'));
    window.dispatchEvent(new Event('blur'));
  });
}

async function shownIn(...tabs: Page[]) {
  const each = tabs.map((tab) => tab.evaluate(() => window.shown.map(({ title }) => title)));
  return (await Promise.all(each)).flat();
}

async function turnOn(page: Page) {
  const listening = page.waitForResponse(/ledger\.occasions/);
  await page.getByRole('button', { name: 'Notify me when I am needed' }).click();
  await listening;
}

test.beforeEach(({ context }) => context.addInitScript(standIn));

test('hidden tabs count in their titles, and show one notification that opens the card', async ({
  page,
  context,
  sandbox,
  server,
}) => {
  const gate = path.join(sandbox.folder, 'gate');
  setUpAgents(sandbox, [{ answer: ASKING, waitForFile: gate }]);
  const { problemId } = await createProblem(server);
  await signInAt(page, server, '/');
  await expect(page).toHaveTitle('(1) Home · shop');
  expect(await page.evaluate(() => window.asked)).toBe(0);
  await turnOn(page);

  const other = await context.newPage();
  await other.goto(`${server.url}/memory`);
  await expect(other.getByRole('button', { name: 'Turn notifications off' })).toBeVisible();
  for (const tab of [page, other]) await hide(tab);

  const job = server.person.primary.analyse.mutate({ problemId });
  await expect(page).toHaveTitle('Home · shop');
  await expect(other).toHaveTitle('Memory · shop');
  writeFileSync(gate, '');
  await finished(server, job);

  await expect(page).toHaveTitle('(1) Home · shop');
  await expect(other).toHaveTitle('(1) Memory · shop');
  await expect.poll(() => shownIn(page, other)).toEqual(['#1 Settle what waits for you (1)']);

  await page.evaluate(() => window.shown[0].onclick());
  await expect(page.locator('[data-card]:focus')).toContainText('How many workers are there?');

  const listening = other.waitForResponse(/ledger\.occasions/);
  await page.close();
  await listening;
  await finished(server, server.person.primary.analyse.mutate({ problemId }));
  await expect.poll(() => shownIn(other)).toHaveLength(1);
});

test('the problem that the person is looking at needs no notification', async ({
  page,
  sandbox,
  server,
}) => {
  setUpAgents(sandbox, [{ answer: ASKING }]);
  const problems = [await createProblem(server), await createProblem(server)];
  await signInAt(page, server, '/problems/1');
  await turnOn(page);

  for (const problem of problems)
    await finished(server, server.person.primary.analyse.mutate(problem));
  await expect.poll(() => shownIn(page)).toEqual(['#2 Settle what waits for you (1)']);
});

test('a browser that refuses says what else to do', async ({ page, server }) => {
  await signInAt(page, server, '/');
  await page.evaluate(() => (localStorage.permission = 'denied'));
  await page.getByRole('button', { name: 'Notify me when I am needed' }).press('Enter');
  await expect(page.getByText('does not allow notifications')).toBeVisible();
});

test('a link that names only an action opens its tab', async ({ page, server }) => {
  await createProblem(server);
  await signInAt(page, server, '/problems/1?do=addAlternative');
  await expect(page.getByRole('dialog', { name: 'Add an alternative' })).toBeVisible();
});
