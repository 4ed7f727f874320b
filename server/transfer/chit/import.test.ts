import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { tempFolder } from '@/server/testing/folders';
import { testLedger } from '@/server/testing/ledger';
import { exported, importText, transfer } from '@/server/testing/transfer';

/** Written by chit (prime-radiant-inc/ledger, commit 56529e3). */
const SAMPLE = readFileSync(new URL('../fixtures/chit-export.jsonl', import.meta.url), 'utf8');
const LINES = SAMPLE.trimEnd().split('\n');

const withoutPlace = (text) =>
  text.replaceAll('"/project"', '""').replaceAll(/"host":"vm","pid":\d+/g, '"host":"","pid":0');
const line = (id, more) =>
  JSON.stringify({
    author: 'ann',
    id,
    origin: { branch: 'main', cwd: '', head: '6020429', host: '', pid: 0 },
    ts: '2026-12-26T08:00:00.000',
    ...more,
  });
const parsed = (text) =>
  text
    .trimEnd()
    .split('\n')
    .map((each) => JSON.parse(each));

test('an export of chit keeps its state, times and authors, and comes back as it was', async () => {
  vi.stubEnv('TZ', 'Asia/Tokyo');
  onTestFinished(() => vi.unstubAllEnvs());
  const ledger = await testLedger();
  const { logs } = ledger.agent;

  expect(await importText(ledger, SAMPLE)).toMatchObject({ format: 'chit', eventsAdded: 9 });
  expect(await logs.show({})).toMatchObject({
    ending: 'shipped',
    vocabulary: [{ needEvidence: ['approved'] }, { values: ['postgres', 'sqlite', 'redis'] }],
    items: [
      {
        values: [
          { value: 'approved', entry: { as: 'human', authority: 'agent', channel: 'import' } },
          { value: 'sqlite', entry: { at: '2026-12-25T11:23:56.710Z', as: 'codex' } },
        ],
      },
    ],
  });
  expect(await logs.tail({ inside: '5e64e6c4fe' })).toMatchObject({
    entries: [{ message: 'durable', evidence: [{ check: 'unchecked' }] }],
  });
  expect(await logs.export({})).toBe(withoutPlace(SAMPLE));
  expect(await exported(ledger)).not.toContain('/project');
});

test('renames, successors and keys that only chit acts on survive a round trip', async () => {
  const header = JSON.parse(LINES[0]);
  Object.assign(header.meta, { owner: 'ann', guard: ['status'], multi_fields: ['labels'] });
  const events = [
    line('aaaaaaaaa1', { type: 'set', key: 'sessions', rename: 'Sessions', override: 'claim' }),
    line('aaaaaaaaa2', { type: 'set', key: 'x', fields: { labels: 'a,b' }, idempotency_key: 'k' }),
    line('aaaaaaaaa3', { type: 'lifecycle', lifecycle_kind: 'superseded_by', successor: 'next' }),
  ];
  const text = [JSON.stringify(header), withoutPlace(LINES[1]), ...events].join('\n');
  const ledger = await testLedger();

  const { warnings } = await importText(ledger, `${text}\n${line('bbbbbbbbbb', { type: 'sync' })}`);

  expect(warnings).toEqual([expect.stringContaining('not enforced: guard')]);
  expect(await ledger.agent.logs.show({ key: 'sessions' })).toMatchObject({
    successor: 'next',
    items: [{ title: 'Sessions' }],
  });
  expect(parsed(await ledger.agent.logs.export({}))).toEqual(parsed(text));
});

test('a second import adds only what is new, also when two clones each made one', async () => {
  const [a, b] = [await testLedger(), await testLedger()];
  const early = LINES.slice(0, 4).join('\n');
  await importText(a, early);
  await importText(b, early);
  const { cursor } = await a.agent.logs.show({});

  expect(await importText(b, `\uFEFF${LINES.join('\r\n\r\n')}`)).toMatchObject({ eventsAdded: 6 });
  expect(await importText(b, SAMPLE)).toMatchObject({ eventsAdded: 0 });
  await transfer(b, a);

  expect(await a.agent.logs.export({})).toBe(withoutPlace(SAMPLE));
  expect((await a.agent.logs.tail({})).entries).toHaveLength(8);
  expect((await a.agent.logs.since({ cursor })).entries).toHaveLength(6);
});

test('a log that was written here makes the round trip, and its own export adds nothing', async () => {
  const [a, b] = [await testLedger(), await testLedger()];
  const { logs } = a.agent;
  await logs.create({ slug: 'relay', scope: 'Fix it', requireEvidence: { status: ['done'] } });
  const { id } = await logs.set({ key: 't', values: { status: 'done' }, evidence: ['run:1'] });
  await logs.note({ message: `é\u2028${'long '.repeat(1000)}end`, as: 'ann', idempotencyKey: 'k' });
  await logs.rollUp({ ids: [id], message: 'Done' });
  const text = await logs.export({});

  expect(await importText(a, text)).toMatchObject({ eventsAdded: 0 });
  await importText(b, text);
  expect(await b.agent.logs.export({})).toBe(text);
});

test('a taken slug is refused with the fix, which works', async () => {
  const ledger = await testLedger();
  const file = path.join(tempFolder(), 'storage.jsonl');
  writeFileSync(file, SAMPLE);
  await ledger.agent.logs.create({ slug: 'storage', scope: 'Something else' });

  await expect(ledger.person.data.import({ file })).rejects.toMatchObject({
    cause: { fix: expect.stringContaining('--slug storage-chit') },
  });
  expect(await ledger.person.data.import({ file, slug: 'storage-chit' })).toMatchObject({
    workLog: { slug: 'storage-chit', added: 9 },
  });
});

test('a damaged export is refused whole, naming the line', async () => {
  const ledger = await testLedger();
  const damaged = {
    'Line 10 is cut off': SAMPLE.slice(0, -20),
    'Line 4 is not valid: ts': SAMPLE.replace('2026-12-25T11:23:56.444', 'yesterday'),
    'Line 4 is not valid: type': SAMPLE.replace('"note"', '"poem"'),
    'Line 11 repeats the id': SAMPLE + LINES[2],
    'Line 11 starts a second export': SAMPLE + SAMPLE,
    'has no events': LINES[0],
    'format 1': SAMPLE.replace('"ledger_export":1', '"ledger_export":2'),
  };

  for (const [cause, text] of Object.entries(damaged)) {
    await expect(importText(ledger, text)).rejects.toThrow(cause);
  }
  expect(await ledger.agent.logs.list()).toMatchObject({ total: 0 });
});
