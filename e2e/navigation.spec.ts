import type { Page } from '@playwright/test';
import { expect, test } from './support/test';

const LONG_CONTEXT = 'A paragraph.\n\n'.repeat(80);

const heading = (page: Page) => page.getByRole('heading', { level: 1 });
const link = (page: Page, name: string) =>
  page.getByRole('navigation', { name: 'Pages' }).getByRole('link', { name });
const treeItem = (page: Page, name: string) => page.getByRole('treeitem', { name });
const openTab = (page: Page) => page.getByRole('tab', { selected: true }).first();
const scrolled = (page: Page) => page.evaluate(() => window.scrollY);

/** Counts the documents that the page loads from now on. */
function countLoads(page: Page) {
  const loads = { count: 0 };
  page.on('request', (request) => (loads.count += Number(request.isNavigationRequest())));
  return loads;
}

test.beforeEach(async ({ server }) => {
  for (const title of ['First', 'Second']) {
    await server.person.problems.create.mutate({ title, context: LONG_CONTEXT });
  }
});

test('links, tabs, Back and Forward stay in one document', async ({ page, server }) => {
  await page.goto(`${server.url}/problems/1?tab=activity#key=${server.key}`);
  const loads = countLoads(page);

  const stops = [
    { address: '/problems/1?tab=activity', title: 'First', tab: 'Activity' },
    { address: '/problems/2', title: 'Second', tab: 'Overview', by: treeItem(page, 'Second') },
    {
      address: '/problems/2?tab=reviews',
      title: 'Second',
      tab: 'Reviews',
      by: page.getByRole('tab', { name: 'Reviews' }),
    },
    { address: '/memory', title: 'Memory', by: link(page, 'Memory') },
    { address: '/logs', title: 'Logs', by: link(page, 'Logs') },
    { address: '/audit', title: 'Audit', by: link(page, 'Audit') },
    { address: '/', title: 'Home', by: link(page, 'Home') },
  ];
  async function expectAt({ address, title, tab }: (typeof stops)[number]) {
    await expect(page).toHaveURL(server.url + address);
    await expect(page).toHaveTitle(`(2) ${title} · shop`);
    if (tab) await expect(openTab(page)).toContainText(tab);
  }

  for (const stop of stops) {
    await stop.by?.click();
    await expectAt(stop);
  }
  for (const stop of stops.toReversed().slice(1)) {
    await page.goBack();
    await expectAt(stop);
  }
  for (const stop of stops.slice(1)) {
    await page.goForward();
    await expectAt(stop);
  }
  expect(loads.count).toBe(0);

  await page.reload();
  await expectAt(stops.at(-1));
  for (const stop of stops.toReversed().slice(1)) {
    await page.goBack();
    await expectAt(stop);
  }
});

test('an address may end in a slash, and a key may be pasted later', async ({ page, server }) => {
  await page.goto(`${server.url}/memory/`);
  await expect(link(page, 'Memory')).toHaveAttribute('aria-current', 'page');

  await page.goto(`${server.url}/problems/2/?tab=reviews`);
  await expect(page.getByText('You are not signed in.')).toBeVisible();
  await page.goto(`${page.url()}#key=${server.key}`);
  await expect(page.getByText('You are not signed in.')).toBeHidden();
  await expect(openTab(page)).toContainText('Reviews');

  await treeItem(page, 'First').click();
  await expect(heading(page)).toHaveText('First');
  await page.goBack();
  await expect(heading(page)).toHaveText('Second');
  expect(page.url()).not.toContain('key');
});

test('a problem opens at its top, and Back returns to the place', async ({ page, server }) => {
  await page.goto(`${server.url}/problems/2`);
  await treeItem(page, 'First').click();
  await expect(heading(page)).toHaveText('First');
  await expect(page.getByText('A paragraph.')).toHaveCount(80);
  await page.mouse.move(800, 400);
  await page.mouse.wheel(0, 600);
  await expect.poll(() => scrolled(page)).toBe(600);

  await treeItem(page, 'Second').click();
  await expect(heading(page)).toHaveText('Second');
  expect(await scrolled(page)).toBe(0);

  await page.goBack();
  await expect(heading(page)).toHaveText('First');
  await expect.poll(() => scrolled(page)).toBe(600);
});

test('the focus stays in the tree, and outlives a link that leaves', async ({ page, server }) => {
  await page.goto(server.signInUrl);
  await page.getByRole('main').getByRole('link', { name: 'First' }).press('Enter');
  await expect(heading(page)).toHaveText('First');
  await expect(page.getByRole('main')).toBeFocused();

  for (const key of ['Home', 'Enter']) await page.getByRole('tree').press(key);
  await expect(heading(page)).toHaveText('Second');
  await expect(page.getByRole('tree')).toBeFocused();
});

test('the drawer closes behind any link, also one to the open page', async ({ page, server }) => {
  await page.setViewportSize({ width: 400, height: 800 });
  await page.goto(`${server.url}/problems/1`);

  for (const title of ['Second', 'Second', 'First']) {
    await page.getByRole('button', { name: 'Open sidebar' }).click();
    await treeItem(page, title).click();
    await expect(page.getByRole('dialog')).toBeHidden();
    await expect(heading(page)).toHaveText(title);
  }
});

test('a link followed while the server is stopped keeps the workspace', async ({
  page,
  server,
  expectedBrowserErrors,
}) => {
  expectedBrowserErrors.push(/net::ERR_/);
  await page.goto(`${server.url}/problems/1#key=${server.key}`);
  await expect(page.getByText('A paragraph.')).toHaveCount(80);
  const loads = countLoads(page);
  await page.keyboard.press('ControlOrMeta+k');
  await page.getByRole('combobox', { name: 'Find a problem or a command' }).fill('edit');

  await server.kill();
  await page.getByRole('option', { name: 'Edit the problem' }).click();
  await expect(page.getByText('The server is not answering.')).toBeVisible();

  await server.start();
  await expect(page.getByRole('dialog').getByLabel('Title')).toHaveValue('First');
  await expect(page).toHaveURL(`${server.url}/problems/1?tab=overview`);
  expect(loads.count).toBe(0);
});
