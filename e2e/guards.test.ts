import { once } from 'node:events';
import { request, type IncomingMessage, type RequestOptions } from 'node:http';
import { text } from 'node:stream/consumers';
import { limits } from '@/server/limits';
import type { TestServer } from './support/server';
import { expect, test } from './support/product-test';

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

test('a request from another origin is refused', async ({ server }) => {
  const origin = `http://127.0.0.1:${server.port - 1}`;

  for (const headers of [{ Origin: origin }, { Origin: 'null' }]) {
    expectRefusal(await send(server, { path: INFO, headers }), 403, 'forbidden');
  }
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
