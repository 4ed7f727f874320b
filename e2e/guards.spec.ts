import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Database } from '@/server/store/sqlite/database';
import { expect, test } from './support/test';

const INFO = '/trpc/ledger.info';

test('a page on another port gets nothing from the API', async ({
  server,
  page,
  expectedBrowserErrors,
}) => {
  const site = createServer((_request, response) => response.end('another site')).unref();
  await once(site.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${(site.address() as AddressInfo).port}`;

  expectedBrowserErrors.push(/403/);
  await page.goto(origin);
  const answer = page.waitForResponse(server.url + INFO);
  await page.evaluate((url) => location.assign(url), server.url + INFO);
  expect((await answer).status()).toBe(403);
});

test('events say whether the workspace or a script wrote them', async ({
  sandbox,
  server,
  page,
}) => {
  await server.anyone.problems.create.mutate({ title: 'From a script' });
  await page.goto(server.url);
  await page.evaluate(() =>
    fetch('/trpc/problems.create', {
      method: 'POST',
      headers: { 'X-Ledger': '1', 'Content-Type': 'application/json' },
      body: JSON.stringify({ title: 'From the workspace' }),
    }).then((response) => response.text()),
  );

  const db = new Database(sandbox.project.ledgerFile);
  expect(db.prepare('SELECT channel FROM Event ORDER BY seq').pluck().all()).toEqual([
    'api',
    'web',
  ]);
  db.close();
});

test('the workspace runs its own scripts and no other', async ({
  server,
  page,
  expectedBrowserErrors,
}) => {
  const response = await page.goto(server.signInUrl);
  const policy = response.headers()['content-security-policy'];
  expect(policy).toMatch(/script-src 'self'( 'sha256-[^']+')+;/);
  expect(policy).toContain("frame-ancestors 'none'");
  await expect(page.getByText('shop').first()).toBeVisible();

  expectedBrowserErrors.push(/inline script/, /blocked inline/);
  const ran = await page.evaluate(() => {
    const script = document.createElement('script');
    script.textContent = 'window.injected = true';
    document.body.append(script);
    return 'injected' in window;
  });
  expect(ran).toBe(false);
});
