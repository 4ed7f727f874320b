import { once } from 'node:events';
import { createServer, request, type IncomingMessage, type RequestOptions } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import Database from 'better-sqlite3';
import { limits } from '@/server/limits';
import type { TestServer } from './support/server';
import { expect, test } from './support/test';

const INFO = '/trpc/ledger.info';

/** Unlike `fetch`, this sends the headers and the path exactly as they are given. */
async function send(server: TestServer, options: RequestOptions, body?: string) {
  const outgoing = request({ host: '127.0.0.1', port: server.port, agent: false, ...options });
  outgoing.end(body);

  const [response] = (await once(outgoing, 'response')) as IncomingMessage[];
  outgoing.on('error', () => {});
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

function expectRefusal(response: { status?: number; body: string }, status: number, code: string) {
  expect(response.status).toBe(status);
  expect(JSON.parse(response.body)).toEqual({
    detail: expect.any(String),
    code,
    fix: expect.any(String),
  });
}

test('only loopback names are served', async ({ server }) => {
  for (const Host of ['127.0.0.1', `localhost:${server.port}`, 'LOCALHOST', '[::1]:8765']) {
    expect((await send(server, { path: INFO, headers: { Host } })).status, Host).toBe(200);
  }

  for (const Host of ['example.test', '127.0.0.1.example.test', 'localhost.example.test:8765']) {
    for (const path of ['/', INFO]) {
      expectRefusal(await send(server, { path, headers: { Host } }), 403, 'forbidden');
    }
  }
});

test('everything but GET needs X-Ledger, and no preflight is approved', async ({ server }) => {
  for (const method of ['POST', 'PUT', 'PATCH', 'DELETE', 'OPTIONS']) {
    const response = await send(server, { method, path: INFO });
    expectRefusal(response, 403, 'forbidden');
    expect(Object.keys(response.headers).join()).not.toContain('access-control');
  }

  const headers = { 'X-Ledger': '1', 'Content-Type': 'application/json' };
  expect((await send(server, { method: 'POST', path: INFO, headers }, '{}')).status).toBe(200);
});

test('a page on another port gets nothing from the API', async ({
  server,
  page,
  expectedBrowserErrors,
}) => {
  const site = createServer((_request, response) => response.end('another site')).unref();
  await once(site.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${(site.address() as AddressInfo).port}`;

  for (const headers of [{ Origin: origin }, { Origin: 'null' }]) {
    expectRefusal(await send(server, { path: INFO, headers }), 403, 'forbidden');
  }

  expectedBrowserErrors.push(/403/);
  await page.goto(origin);
  const answer = page.waitForResponse(server.url + INFO);
  await page.evaluate((url) => location.assign(url), server.url + INFO);
  expect((await answer).status()).toBe(403);
});

test('only a real key makes a caller the person', async ({ server }) => {
  const isSignedIn = async (Authorization: string) => {
    const { body } = await send(server, { path: INFO, headers: { Authorization } });
    return JSON.parse(body).result.data.signedIn;
  };

  expect(await isSignedIn(`Bearer ${server.key}`)).toBe(true);
  expect(await isSignedIn(`bearer  ${server.key}`)).toBe(true);
  expect(await isSignedIn(`Bearer ${server.key.slice(0, -8)}00000000`)).toBe(false);
  expect(await isSignedIn('Bearer')).toBe(false);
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

test('an oversized request is refused, before its body if its length is given', async ({
  server,
}) => {
  const post = { method: 'POST', path: INFO };
  const size = limits.requestBytes + 1;

  const declared = { 'X-Ledger': '1', 'Content-Length': size };
  expectRefusal(await send(server, { ...post, headers: declared }), 413, 'too_large');

  const chunked = { 'X-Ledger': '1', 'Transfer-Encoding': 'chunked', Connection: 'keep-alive' };
  const streamed = await send(server, { ...post, headers: chunked }, ' '.repeat(size));
  expectRefusal(streamed, 413, 'too_large');
});

test('pages are served by their routes, and nothing beside them', async ({ server }) => {
  const get = (path: string) => send(server, { path });

  for (const suffix of ['', '.txt']) {
    const placeholder = await get(`/problems/0${suffix}`);
    expect(await get(`/problems/12${suffix}`)).toMatchObject({
      status: 200,
      body: placeholder.body,
    });
  }

  for (const path of [
    '/problems/12x',
    '/nowhere',
    '/../dlg.js',
    '/%2e%2e/dlg.js',
    '/..%2fdlg.js',
  ]) {
    expect([400, 404], path).toContain((await get(path)).status);
  }

  const home = await get('/');
  const [script] = /\/_next\/static\/[^"]+\.js/.exec(home.body);
  expect(home.headers['cache-control']).toBe('no-cache');
  expect(home.headers['x-content-type-options']).toBe('nosniff');
  expect((await get(script)).headers['cache-control']).toContain('immutable');
  expect((await get(INFO)).headers['cache-control']).toBe('no-store');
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
