import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { expect, onTestFinished, test } from 'vitest';
import { createApi } from '@/client/api';
import { team } from '@/server/testing/challenges';
import { analysedProblem, pasteAnalysis, testLedger } from '@/server/testing/ledger';
import { decide } from '@/server/testing/records';
import { createMcpServer } from './server';
import { TOOL_SETS } from './set-names';

const NEXT = /\n\[Page \d+ of \d+\. Call again with page "(.+?)".*$/;
const LONG = 'The "cache" is 快 but stale, in src/app.ts.\n'.repeat(1200);

const times = (count: number) => Array.from({ length: count }, (_, index) => index + 1);

/** A real client, which holds every answer that it gets to what Codex shows. */
async function connect({ agent }) {
  const send = ({ path, input }) => path.split('.').reduce((at, name) => at[name], agent)(input);
  const api = createApi({ send, subscribe: () => null });
  const [near, far] = InMemoryTransport.createLinkedPair();
  const client = new Client({ name: 'test', version: '1' });
  await createMcpServer([...TOOL_SETS], (call) => call(api)).connect(far);
  await client.connect(near);
  onTestFinished(() => client.close());

  async function call(name: string, args: object, { fails = false } = {}) {
    const { content, isError } = await client.callTool({ name, arguments: { ...args } });
    expect(isError, `${name}: ${content[0].text.slice(0, 300)}`).toBe(fails);
    expect(Buffer.byteLength(JSON.stringify(content)), name).toBeLessThan(32_000);
    return content[0].text as string;
  }

  async function pages(name: string, args: object = {}) {
    const read = [await call(name, args)];
    for (let next; (next = NEXT.exec(read.at(-1)));)
      read.push(await call(name, { ...args, page: next[1] }));
    return read;
  }
  return { client, call, pages };
}

const joined = (pages: string[]) => pages.map((page) => page.replace(NEXT, '')).join('');

test('every tool keeps to the bound on a large ledger', async () => {
  const ada = [{ answer: `[K1] DISAGREE: ${LONG}` }];
  const ledger = await team({}, { ada, bob: ada });
  const { person, agent } = ledger;

  await analysedProblem(person);
  for (const round of times(30)) {
    const reply = { problemId: 1, reviewer: 'ada' };
    await person.reviews.addReply({ ...reply, body: `[K1] DISAGREE: Not in round ${round}.` });
    await pasteAnalysis(person, 1);
  }
  const body = `[K1] DISAGREE: ${LONG}`;
  const { replyId } = await person.reviews.addReply({ problemId: 1, reviewer: 'bob', body });
  await person.problems.addNote({ problemId: 1, body: LONG });
  await person.problems.create({ title: 'Which cache?', context: LONG });
  await decide(person, 2, 'None');
  await person.records.commit({ text: 'Keep the cache', constraints: [LONG] });
  await person.code.govern({ id: 'd-1', add: ['README.md'] });
  await agent.logs.create({ slug: 'fleet', scope: 'A fleet' });
  for (const n of times(60)) {
    await agent.problems.create({ title: `Problem ${n} ${'快'.repeat(150)}` });
    await agent.logs.set({
      key: `task-${n}`,
      values: { status: 'open' },
      message: '快'.repeat(300),
    });
    const domain = n % 2 ? `domain ${n}` : 'caches';
    await agent.elen.logDecision({
      answer: LONG.slice(0, 1000),
      constraints: [],
      evidence: [],
      domain,
    });
  }
  const entry = await agent.logs.note({ message: LONG.slice(0, 8000) });

  const calls = {
    dlg_problems: {},
    dlg_status: { problem_id: 1 },
    dlg_handoff: { problem_id: 1, to: 'ada' },
    dlg_review: {
      problem_id: 1,
      author: 'ada',
      body: times(900)
        .map((n) => `[X${n}] AGREE`)
        .join('\n'),
    },
    dlg_note: { problem_id: 1, text: LONG },
    dlg_parse: { review_id: replyId },
    dlg_challenge: { plan: '# Cache\n\n## Store\n\nKeep it in memory.\n' },
    dlg_create_problem: { title: 'Another', context: LONG },
    dlg_add_alternative: { problem_id: 1, title: 'Another', description: LONG },
    dlg_add_evidence: { problem_id: 1, quote: LONG },
    dlg_brief: { problem_id: 2 },
    dlg_search: { query: 'cache', limit: 100 },
    dlg_why: { path: 'README.md' },
    dlg_decision: { id: 'd-1' },
    dlg_log_list: {},
    dlg_log_set: { key: 'task-1', values: { status: 'done' } },
    dlg_log_note: { message: 'A note' },
    dlg_log_vocab: { field: 'status', value: 'parked' },
    dlg_log_rollup: { ids: [entry.id], message: 'Done' },
    dlg_log_show: {},
    dlg_log_tail: { limit: 200 },
    dlg_log_since: {},
    dlg_log_close: { ending: 'abandoned' },
    dlg_log_create: { slug: 'next', scope: 'The next' },
    elen_commit: { text: LONG },
    elen_log_decision: { answer: LONG, constraints: [], evidence: [] },
    elen_expand: { id: 'd-1' },
    elen_suggest: { query: 'cache', limit: 1000 },
    elen_search_precedents: { query: 'cache', limit: 1000 },
    elen_supersede: { id: 'd-2', text: LONG },
    elen_get_context: {},
    elen_status: {},
    elen_get_competency: {},
    elen_consolidate: {},
  };

  const { client, pages } = await connect(ledger);
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name).sort()).toEqual(Object.keys(calls).sort());
  for (const { inputSchema } of tools) expect(inputSchema.properties).toHaveProperty('page');

  const read = {};
  for (const [name, args] of Object.entries(calls)) read[name] = await pages(name, args);
  const json = (name: string) => JSON.parse(joined(read[name]));

  expect(json('dlg_problems')).toHaveLength(62);
  expect(json('dlg_parse')).toEqual(await agent.compat.parse({ reviewId: replyId }));
  const { id, objections } = json('dlg_challenge');
  expect(objections).toEqual((await agent.challenges.report({ problemId: id })).objections);
  expect(read.dlg_challenge.length).toBeGreaterThan(1);
  expect(read.elen_consolidate[0]).toMatch(/`clusters` begins on page "\d+-\w+"\.\]$/);
  // A log has cursors of its own, so its pages need no second kind of paging.
  for (const name of ['dlg_log_show', 'dlg_log_tail', 'dlg_log_since'])
    expect(read[name], name).toHaveLength(1);
});

test.each(['a line\n'.repeat(12_000), `a${'😀'.repeat(20_000)}`, `a${'"\\'.repeat(20_000)}`])(
  'pages add up to the answer, and reading on writes nothing again (%#)',
  async (text) => {
    const ledger = await testLedger();
    const read = await (await connect(ledger)).pages('elen_commit', { text });

    expect(read.length).toBeGreaterThan(2);
    expect(read.every((page) => page.isWellFormed())).toBe(true);
    expect(JSON.parse(joined(read)).text).toBe(text);
    expect((await ledger.agent.elen.status()).counts.total).toBe(1);
  },
);

test('the last page of a handoff that has changed is refused, and it is not marked as sent', async () => {
  const ledger = await testLedger({ secondary_names: ['ada'] });
  const problemId = await analysedProblem(ledger.person);
  await ledger.person.problems.edit({ problemId, context: 'A line.\n'.repeat(4000) });
  const { call } = await connect(ledger);

  const handoff = { problem_id: problemId, to: 'ada' };
  const [, page] = NEXT.exec(await call('dlg_handoff', handoff));
  await pasteAnalysis(ledger.person, problemId, { summary: 'Another summary.' });

  expect(await call('dlg_handoff', { ...handoff, page }, { fails: true })).toContain('has changed');
  expect(await ledger.agent.compat.status({ problemId })).toMatchObject({ to_send: ['ada'] });
});

test('a handoff is sent once, and only when no page of it was skipped', async () => {
  const ledger = await testLedger({ secondary_names: ['ada'] });
  const problemId = await analysedProblem(ledger.person);
  await ledger.person.problems.edit({ problemId, context: 'A line.\n'.repeat(8000) });
  const { call } = await connect(ledger);

  const handoff = { problem_id: problemId, to: 'ada' };
  const [, second] = NEXT.exec(await call('dlg_handoff', handoff));
  const last = { ...handoff, page: second.replace('2', '3') };
  expect(await call('dlg_handoff', last, { fails: true })).toContain(second);
  expect(await ledger.agent.compat.status({ problemId })).toMatchObject({ to_send: ['ada'] });

  await call('dlg_handoff', { ...handoff, page: second });
  const end = await call('dlg_handoff', last);
  const head = await ledger.store.head();
  expect(await ledger.agent.compat.status({ problemId })).toMatchObject({ to_send: [] });
  expect(await call('dlg_handoff', last)).toBe(end);
  expect(await ledger.store.head()).toBe(head);
});

test('a page outlasts a write, but not a redaction', async () => {
  const ledger = await testLedger();
  await ledger.agent.elen.commit({ text: `${LONG} hunter2-secret` });
  const { call } = await connect(ledger);
  const [, page] = NEXT.exec(await call('elen_expand', { id: 'd-1' }));

  await ledger.agent.elen.supersede({ id: 'd-1', text: 'Shorter' });
  await call('elen_expand', { page });
  expect(await call('dlg_decision', { page }, { fails: true })).toContain('no such page');

  await ledger.person.redactions.redact({ what: { text: 'hunter2-secret' } });
  expect(await call('elen_expand', { page }, { fails: true })).toContain('no longer kept');
});

test('the problems can be narrowed, and an error is bounded too', async () => {
  const ledger = await testLedger();
  for (const n of times(4)) await ledger.agent.problems.create({ title: `Problem ${n}` });
  await decide(ledger.person, 4, 'None');
  const { call } = await connect(ledger);

  const open = await call('dlg_problems', { status: 'open', last: 2, page: '' });
  expect(JSON.parse(open)).toMatchObject([{ id: 2 }, { id: 3 }]);
  const ids = times(2000);
  expect(await call('dlg_log_rollup', { ids, message: 'x' }, { fails: true })).toContain(
    'left out',
  );
});
