import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { goUpdates } from './about';

async function updatesFrom(answer: string) {
  const source = createServer((_, response) => response.end(answer));
  await once(source.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => source.close().closeAllConnections());

  const { port } = source.address() as AddressInfo;
  return goUpdates({ version: '1.0.0', releases: `http://127.0.0.1:${port}/` });
}

test('a newer release is named', async () => {
  const release = { tag_name: 'v1.2.0', html_url: 'https://example.com/v1.2.0' };

  expect(await updatesFrom(JSON.stringify(release))).toEqual({
    current: 'v1.0.0',
    development: false,
    executable: expect.any(String),
    available: true,
    managed: true,
    checked_at: expect.stringMatching(/\+00:00$/),
    latest: 'v1.2.0',
    release_url: release.html_url,
  });
});

test('a check that fails, or has no source, is a result with an error', async () => {
  for (const updates of [await updatesFrom('<html>'), await goUpdates({ version: '1.0.0' })]) {
    expect(updates).toMatchObject({ available: false, error: expect.stringMatching(/\S/) });
  }
});
