import { limits } from '@/server/limits';
import { restClient } from './support/rest';
import { expect, test } from './support/product-test';

const PERSONS_ROUTES: [string, object?][] = [
  ['PATCH /problems/1', { title: 'Changed' }],
  ['DELETE /problems/1'],
  ['PATCH /alternatives/1', { title: 'Changed' }],
  ['DELETE /alternatives/1'],
  ['POST /problems/1/answers', { analysis_id: 1, index: 0, answer: 'Yes' }],
  ['POST /problems/1/answer-rulings', { analysis_id: 1, answer_id: 1, point_keys: ['K1'] }],
  ['POST /disagreements/1/resolve', { resolution: 'accept' }],
  ['POST /problems/1/select', { alternative_id: 1, rationale: 'Mine' }],
  ['POST /problems/1/select', { rationale: 'Later' }],
  ['POST /problems/1/approve'],
  ['POST /implement', { problem_ids: [1] }],
  ['POST /jobs/0123456789ab/cancel', { revert: true }],
  ['PUT /settings', { cycle_rounds: 3 }],
  ['PUT /agent-preferences', { scope: 'global', values: { secondary_names: ['me'] } }],
  ['POST /settings/inherit', { group: 'reviewers' }],
  ['POST /import', { format: 1, tables: {} }],
];

test("each of the person's routes refuses a request without a valid key", async ({ server }) => {
  const { call } = restClient(server);
  await call('POST /problems', { title: 'Cache' });
  await call('POST /problems/1/alternatives', { title: 'LRU' });
  await call('POST /problems/1/select', { alternative_id: 1, rationale: 'Small' });
  const everything = () => Promise.all([call('GET /state'), call('GET /problems/1')]);
  const before = await everything();

  for (const key of [null, 'not-the-key']) {
    for (const [route, body] of PERSONS_ROUTES) {
      expect(await restClient(server, key).answer(403, route, body), route).toEqual({
        detail: expect.stringContaining('Only the person'),
        code: 'forbidden',
        fix: expect.stringMatching(/\S/),
      });
    }
  }
  expect(await everything()).toEqual(before);
});

test('X-Ledger is needed to write, and to read what starts a program', async ({ server }) => {
  const headers = { Authorization: `Bearer ${server.key}` };
  const statusOf = async (method: string, path: string, extra = {}) =>
    (await fetch(`${server.url}/api${path}`, { method, headers: { ...headers, ...extra } })).status;

  for (const path of ['/models', '/agent-models', '/runners/any/models', '/updates']) {
    expect(await statusOf('GET', path), path).toBe(403);
    expect(await statusOf('HEAD', path), path).toBe(403);
  }
  expect(await statusOf('POST', '/problems')).toBe(403);
  expect(await statusOf('GET', '/state', { Origin: 'http://127.0.0.1:1' })).toBe(403);

  for (const path of ['/state', '/setup', '/about', '/export']) {
    expect(await statusOf('GET', path), path).toBe(200);
  }
});

test('bad requests get the statuses that the Go program gives', async ({ server }) => {
  const { send, answer, call } = restClient(server);

  for (const route of [
    'GET /problems/9',
    'GET /problems/nine',
    'GET /problems/99999999999999999999',
    'GET /problems/9/status',
    'GET /problems/9/job',
    'DELETE /alternatives/9',
    'POST /reviews/9/parse',
    'GET /jobs/0123456789ab',
    'POST /jobs/none/cancel',
    'POST /problems',
    'POST /implement',
  ]) {
    expect((await answer(400, route)).detail, route).toMatch(/\S/);
  }

  for (const body of ['{"title": ', '[]', '{"title": 3}', '{"title": " "}']) {
    await answer(400, 'POST /problems', body);
  }
  await answer(400, 'POST /problems', { title: 'Long', context: 'x'.repeat(limits.textBytes + 1) });
  expect((await call('GET /state')).problems).toEqual([]);

  const unknown = await send('GET /nothing');
  expect([unknown.status, await unknown.text()]).toEqual([404, '404 page not found\n']);

  const wrongMethod = await send('PUT /problems/1');
  expect([wrongMethod.status, await wrongMethod.text()]).toEqual([405, 'Method Not Allowed\n']);
  expect(wrongMethod.headers.get('Allow')).toBe('DELETE, GET, PATCH');
});

test('a body is read as other programs really write it', async ({ server }) => {
  const { call } = restClient(server, null);
  await call('POST /problems', '\uFEFF{"Title": "Cache", "context": null, "colour": 1}\r\n');

  const { problem } = await call('GET /problems/1');
  expect(problem).toMatchObject({ title: 'Cache', context: '', author: 'agent' });
});
