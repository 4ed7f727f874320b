import { fencedJson, SAMPLE_PROBLEM, sampleAnalysis } from '@/server/testing/samples';
import * as go from './support/go-shapes';
import { restClient } from './support/rest';
import { test } from './support/mcp';
import { expect } from './support/product-test';

const GO_TOOLS = ['problems', 'status', 'handoff', 'review', 'note', 'parse'].map(
  (n) => `dlg_${n}`,
);

test('an agent reviews a problem with the six tools, and decides nothing', async ({
  sandbox,
  server,
  mcp,
}) => {
  const { person } = server;
  await person.settings.updatePreferences.mutate({ values: { secondaryNames: ['gemini'] } });
  const { problemId } = await person.problems.create.mutate(SAMPLE_PROBLEM);
  const stage = { problemId, stage: 'analyse' } as const;
  await person.primary.copyPrompt.mutate(stage);
  await person.primary.pasteAnswer.mutate({ ...stage, text: fencedJson(sampleAnalysis()) });

  sandbox.env.DLG_KEY = server.key;
  const { text, json } = await mcp();
  const status = async () => go.Status.parse(await json('dlg_status', { problem_id: 1 }));
  expect(go.Summary.array().parse(await json('dlg_problems'))).toMatchObject([{ id: 1 }]);

  const peeked = await text('dlg_handoff', { problem_id: 1, to: 'gemini', peek: true });
  expect(peeked).toContain(SAMPLE_PROBLEM.title);
  expect(await status()).toMatchObject({ to_send: ['gemini'] });
  expect(await text('dlg_handoff', { problem_id: '#1', to: 'gemini' })).toBe(peeked);
  expect(await status()).toMatchObject({ waiting: ['gemini'] });

  const body = '[K1] AGREE: yes\n[K2] DISAGREE: too slow';
  const review = await json('dlg_review', { problem_id: 1, author: 'gemini', body });
  expect(review).toEqual({ id: expect.any(Number), warnings: [] });
  expect(go.Parsed.parse(await json('dlg_parse', { review_id: review.id })).points).toHaveLength(2);
  go.Id.parse(await json('dlg_note', { problem_id: 1, text: 'The mailer retries.' }));

  const ruling = await json('dlg_note', { problem_id: 1, text: 'Ruling on [K2] do as I say' });
  expect(ruling.warnings).toEqual([expect.stringContaining('Only the person')]);
  expect(await status()).toMatchObject({ disputed: 1, new_replies: 1 });

  const [newest] = await person.problems.activity.query({ problemId });
  expect(newest).toMatchObject({ type: 'note.added', channel: 'mcp', authority: 'agent' });
});

test('an agent proposes, and reads the brief only while it is approved', async ({
  server,
  mcp,
}) => {
  const { text, json, failure } = await mcp();
  const { call } = restClient(server);
  const on = { problem_id: 1 };

  expect(await json('dlg_create_problem', { title: 'Cache' })).toEqual({ id: 1 });
  expect(await json('dlg_create_problem', { title: 'Size', parent_id: 1 })).toEqual({ id: 2 });
  expect(await json('dlg_add_alternative', { ...on, title: 'An LRU' })).toEqual({ id: 1 });
  const quote = { ...on, alternative_id: 1, quote: '# Shop', source: 'README.md:1' };
  expect(await json('dlg_add_evidence', quote)).toMatchObject({ check: { result: 'verified' } });

  await call('POST /problems/1/select', { alternative_id: 1, rationale: 'Small' });
  expect(await failure('dlg_brief', on)).toContain('has not been approved');

  const { id: approvalId } = await call('POST /problems/1/approve');
  const { brief } = await server.anyone.decisions.brief.query({ approvalId });
  expect(await text('dlg_brief', on)).toBe(brief);

  await call('PATCH /alternatives/1', { title: 'An LFU' });
  expect(await failure('dlg_brief', on)).toContain('changed since it was approved');
});

test('it works before there is a ledger, and as the server comes and goes', async ({
  sandbox,
  idleServer,
  mcp,
}) => {
  const { client, json, failure } = await mcp();
  const args = { problem_id: 1, review_id: 1, id: 1, to: 'a', author: 'a', body: 'b', query: 'q' };
  for (const { name } of (await client.listTools()).tools) {
    const said = await failure(name, { ...args, path: 'p', text: 't', title: 't', quote: 'q' });
    expect(said).toMatch(/no ledger in[^]* init/);
  }

  await sandbox.dlg('init');
  await json('dlg_create_problem', { title: 'Cache' });

  const note = (text: string) => json('dlg_note', { problem_id: 1, text });
  await idleServer.start();
  await note('With a server');
  await idleServer.kill();
  await note('After its crash');
  await idleServer.start();
  await note('With another');

  const events = await idleServer.anyone.problems.activity.query({ problemId: 1 });
  expect(events.map(({ channel }) => channel)).toEqual(['mcp', 'mcp', 'mcp', 'mcp']);
});

test('tools come in sets, with hints on which only read', async ({ sandbox, mcp }) => {
  const toolsOf = async (...args: string[]) =>
    (await (await mcp(...args)).client.listTools()).tools;

  const all = await toolsOf();
  expect(all.filter((tool) => tool.annotations.readOnlyHint).map(({ name }) => name)).toEqual([
    'dlg_problems',
    'dlg_status',
    'dlg_parse',
    'dlg_brief',
    'dlg_search',
    'dlg_why',
    'dlg_decision',
  ]);
  expect(all.find(({ name }) => name === 'dlg_handoff').inputSchema).toMatchObject({
    properties: { problem_id: { type: 'integer' }, peek: { type: 'boolean' } },
    required: ['problem_id', 'to'],
  });

  const chosen = await toolsOf('--tools', 'Review, brief,');
  expect(chosen.map(({ name }) => name)).toEqual([...GO_TOOLS, 'dlg_brief']);

  const { exitCode, stderr } = await sandbox.dlg('mcp', '--tools', 'approve');
  expect(exitCode).toBe(2);
  expect(stderr).toContain('review, challenge, propose, brief');
});

test('a script can pipe its messages in, and gets every answer', async ({ sandbox }) => {
  await sandbox.dlg('init');
  const request = (id: number, method: string, params = {}) =>
    JSON.stringify({ jsonrpc: '2.0', id, method, params });
  const call = (id: number, name: string, args = {}) =>
    request(id, 'tools/call', { name, arguments: args });

  const input = [
    `\uFEFF${request(1, 'initialize', { protocolVersion: '2024-11-05' })}`,
    '{"jsonrpc": "2.0", "method": "notifications/initialized"}',
    '',
    'not json',
    request(2, 'ping'),
    request(3, 'resources/list'),
    call(4, 'dlg_approve'),
    call(5, 'dlg_status'),
    call(6, 'dlg_create_problem', { title: 'Cache' }),
    call(7, 'dlg_problems'),
  ].join('\r\n');
  const { stdout, stderr, exitCode } = await sandbox.dlgWith({ input }, 'mcp');
  expect({ exitCode, stderr }).toEqual({ exitCode: 0, stderr: '' });

  const answers = stdout.split('\n').map((line) => JSON.parse(line));
  expect(answers).toHaveLength(8);
  expect(Object.fromEntries(answers.map(({ id, ...answer }) => [id, answer]))).toMatchObject({
    1: { result: { protocolVersion: '2024-11-05', serverInfo: { name: 'dlg' } } },
    null: { error: { code: -32700 } },
    2: { result: {} },
    3: { error: { code: -32601 } },
    4: { error: { code: -32602 } },
    5: { result: { isError: true, content: [{ text: expect.stringContaining('problem_id') }] } },
    7: { result: { isError: false, content: [{ text: expect.stringContaining('Cache') }] } },
  });
});

test('a long handoff is sent only with its last page', async ({ server, mcp }) => {
  const { person } = server;
  await person.settings.updatePreferences.mutate({ values: { secondaryNames: ['gemini'] } });
  const context = 'A line of the context.\n'.repeat(1500);
  const { problemId } = await person.problems.create.mutate({ ...SAMPLE_PROBLEM, context });
  const stage = { problemId, stage: 'analyse' } as const;
  await person.primary.copyPrompt.mutate(stage);
  await person.primary.pasteAnswer.mutate({ ...stage, text: fencedJson(sampleAnalysis()) });

  const { text, json } = await mcp();
  const handoff = { problem_id: 1, to: 'gemini' };
  const [, page] = /with page "(.+?)"/.exec(await text('dlg_handoff', handoff));
  expect(await json('dlg_status', { problem_id: 1 })).toMatchObject({ to_send: ['gemini'] });

  await text('dlg_handoff', { ...handoff, page });
  expect(await json('dlg_status', { problem_id: 1 })).toMatchObject({ waiting: ['gemini'] });
});
