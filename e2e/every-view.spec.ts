import type { Page } from '@playwright/test';
import { expectAccessible } from './support/accessibility';
import { expect, test } from './support/test';
import { visitEveryView } from './support/views';
import { PLAIN, type Wording } from './support/workspace';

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

// Each test walks through more than thirty views.
test.slow();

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

test('every view is accessible in both themes, and fits a phone', async ({
  page,
  sandbox,
  server,
}) => {
  await visitEveryView({ page, sandbox, server, wording: PLAIN }, async (view) => {
    await expectAccessible(page, view);
    await expectToFitPhone(page, view);
  });
});

test('hostile text stays text in every view', async ({ page, sandbox, server }) => {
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

  await visitEveryView({ page, sandbox, server, wording: HOSTILE }, async (view) => {
    if (view !== 'first run') await expect(page.locator('body'), view).toContainText(MARKUP);
    expect.soft(await page.locator(INJECTED).count(), `elements injected in ${view}`).toBe(0);
    expect.soft(effects.splice(0), view).toEqual([]);
    await expectToFitPhone(page, view);
  });
});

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

  const shown = page.getByRole('group', { name: 'text to send' });
  await expect(page.getByRole('dialog')).toContainText('3 hidden characters');
  await expect(shown.getByTitle('U+202E')).toBeVisible();
  expect(await shown.textContent()).toBe(brief);

  await page.getByRole('button', { name: 'Copy and send by hand' }).click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(brief);
});
