import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { checkForUpdates } from './check';

async function releaseSource(respond: RequestListener) {
  const requests: string[] = [];
  const server = createServer((request, response) => {
    requests.push(`${request.method} ${request.url}`);
    respond(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.close();
    server.closeAllConnections();
  });

  const { port } = server.address() as AddressInfo;
  return { requests, manifest: { version: '1.9.0', releases: `http://127.0.0.1:${port}/latest` } };
}

const answering = (release: object) =>
  releaseSource((_, response) => response.end(JSON.stringify(release)));

test('says so when no source is named', async () => {
  expect(await checkForUpdates({ version: '1.9.0' })).toEqual({ status: 'noSource' });
});

test('reports a newer release with its notes, in one request', async () => {
  const url = 'https://example.com/releases/v1.10.0';
  const source = await answering({ tag_name: 'v1.10.0', body: '## Fixed', html_url: url });

  expect(await checkForUpdates(source.manifest)).toEqual({
    status: 'available',
    latest: { version: '1.10.0', notes: '## Fixed', url },
  });
  expect(source.requests).toEqual(['GET /latest']);
});

test.each(['v1.9.0', '1.8.12', 'v1.9.0-rc.1'])('%s is no update to 1.9.0', async (tag) => {
  const { manifest } = await answering({ tag_name: tag, body: null });
  expect(await checkForUpdates(manifest)).toMatchObject({ status: 'current' });
});

test('drops a link that is not a web address', async () => {
  const { manifest } = await answering({ tag_name: '2.0.0', html_url: 'javascript:alert(1)' });
  expect(await checkForUpdates(manifest)).toMatchObject({ latest: { url: null } });
});

test.each<[string, RequestListener]>([
  ['answered with status 404', (_, response) => response.writeHead(404).end()],
  ['answered with status 302', (_, response) => response.writeHead(302, { Location: '/b' }).end()],
  ['did not describe a release', (_, response) => response.end('<html>')],
  ['did not describe a release', (_, response) => response.end('[]')],
  ['without a version number', (_, response) => response.end('{"tag_name": "nightly"}')],
  ['answered with more than 1 MiB', (_, response) => response.write(' '.repeat(2 ** 21))],
  ['could not be reached', (request) => request.destroy()],
])('names the cause when the source %s', async (cause, respond) => {
  const { manifest, requests } = await releaseSource(respond);

  await expect(checkForUpdates(manifest)).rejects.toMatchObject({
    code: 'unavailable',
    message: expect.stringContaining(cause),
  });
  expect(requests).toHaveLength(1);
});

test.each<[string, RequestListener]>([
  ['before its headers', () => {}],
  ['in its body', (_, response) => response.write('{')],
])('gives up on a source that stalls %s', async (_, respond) => {
  const { manifest } = await releaseSource(respond);
  await expect(checkForUpdates(manifest, 200)).rejects.toThrow('did not answer in time');
});
