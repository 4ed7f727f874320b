import type { Page } from '@playwright/test';
import { expectAccessible } from '../support/accessibility';
import type { TestServer } from '../support/server';
import { expect, test } from '../support/test';
import { CHAPTERS } from './chapters';
import { guideFor, type Guide } from './guide';
import { seededTest } from './seeded';
import { PLAIN, type Wording } from './workspace';

const MARKUP = '"\'><img src=x onerror=alert(1) data-injected>';

const HOSTILE: Wording = {
  name: (plain) => `${plain} ${MARKUP}`,
  text: (plain) =>
    [
      plain,
      MARKUP,
      '<script data-injected>alert(2)</script>',
      '[link](javascript:alert(3))',
      '![image](https://example.invalid/a.png)',
      '\u202Edesrever\u202C zero\u200Bwidth',
      'W'.repeat(90),
    ].join(' '),
};

const INJECTED = '[data-injected], [onerror], img, iframe, [href^="javascript:" i]';

/** Tables, code and charts may scroll in a box of their own, but the page and a dialog may not. */
async function expectToFitPhone(page: Page, view: string) {
  await page.setViewportSize({ width: 390, height: 844 });

  const overflows = await page
    .locator('html, [role=dialog], [role=dialog] > *')
    .evaluateAll((boxes) =>
      boxes
        .filter((box) => box.clientWidth > 1 && box.scrollWidth > box.clientWidth)
        .map((box) => `${box.tagName} needs ${box.scrollWidth} px of ${box.clientWidth}`),
    );
  expect.soft(overflows, `${view} at 390 px`).toEqual([]);
}

/** Opens a chapter's views on a wide screen, and calls `look` once each has loaded. */
async function visit(chapter: string, guide: Guide, look: (view: string) => Promise<void>) {
  const { page, server } = guide;
  await page.goto(server.signInUrl);
  await page.getByRole('region', { name: 'Recent decisions' }).waitFor();

  for (const [view, open] of Object.entries(CHAPTERS[chapter](guide))) {
    await test.step(view, async () => {
      await page.setViewportSize({ width: 1440, height: 900 });
      await open();
      await expect(page.locator('h1')).toBeAttached();
      await expect(page.locator('[aria-label="Loading"]')).toHaveCount(0);
      await look(view);
      await expectToFitPhone(page, view);
    });
  }
}

/** A list that gains each alert, and each request to another site. */
async function effectsOn(page: Page, server: TestServer) {
  const effects: string[] = [];
  page.on('dialog', (dialog) => {
    effects.push(`dialog: ${dialog.message()}`);
    void dialog.dismiss();
  });
  await page.route(
    (url) => url.origin !== server.url,
    (route) => {
      effects.push(`request: ${route.request().url()}`);
      return route.abort();
    },
  );
  return effects;
}

test('the first run is accessible, fits a phone, and asks no other site', async ({
  page,
  server,
}) => {
  const effects = await effectsOn(page, server);
  await page.goto(server.signInUrl);
  await page.getByRole('radio', { name: 'Use a chat window' }).waitFor();

  await expectAccessible(page);
  await expectToFitPhone(page, 'first run');
  expect(effects).toEqual([]);
});

const plainTest = seededTest(PLAIN);
for (const chapter of Object.keys(CHAPTERS)) {
  plainTest(
    `${chapter}: accessible in both themes, and fits a phone`,
    async ({ page, sandbox, server }) => {
      const guide = guideFor({ page, sandbox, server, wording: PLAIN });
      await visit(chapter, guide, (view) => expectAccessible(page, view));
    },
  );
}

const hostileTest = seededTest(HOSTILE);
for (const chapter of Object.keys(CHAPTERS)) {
  hostileTest(`${chapter}: hostile text stays text`, async ({ page, sandbox, server }) => {
    const effects = await effectsOn(page, server);

    await visit(chapter, guideFor({ page, sandbox, server, wording: HOSTILE }), async (view) => {
      await expect(page.locator('body'), view).toContainText(MARKUP);
      expect.soft(await page.locator(INJECTED).count(), `elements injected in ${view}`).toBe(0);
      expect.soft(effects.splice(0), view).toEqual([]);
    });
  });
}

test('hidden characters are pointed out in a brief, which stays as it is', async ({
  page,
  server,
}) => {
  const input = {
    problem: { title: 'Who may refund?' },
    decision: { title: 'Only admins', description: 'Allow \u202Eresu\u202C and ad\u200Bmin.' },
    rationale: 'It is safer.',
  };
  const { brief, digest } = await server.person.decisions.previewDecideNow.query(input);
  await server.person.decisions.decideNow.mutate({ ...input, digest });
  await page.goto(`${server.url}/problems/1?tab=decisions&do=send#key=${server.key}`);

  const shown = page.getByRole('group', { name: 'brief', exact: true });
  await expect(page.getByRole('dialog')).toContainText('3 hidden characters');
  await expect(
    page.getByRole('group', { name: 'The decision' }).getByTitle('U+202E'),
  ).toBeVisible();
  await expect(shown.getByTitle('U+202E')).toBeVisible();
  expect(await shown.textContent()).toBe(brief);

  await page.getByRole('button', { name: 'Copy and send by hand' }).click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(brief);
});
