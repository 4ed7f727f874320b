import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { readBundle } from '@/server/bundles/read';
import { replayBundle } from '@/server/bundles/replay';
import { Database } from '@/server/store/sqlite/database';
import { verifyLedger } from '@/server/verify/verify';
import { withScratchLedger } from '@/server/scratch-ledger';
import { tempFolder, tempProject } from '@/server/testing/folders';
import { testLedger } from '@/server/testing/ledger';

// What users stored must open whole in every later version. These files are never made again.
const fixture = (name) => path.join(import.meta.dirname, 'fixtures', 'format-1', name);

async function expectWhole(person) {
  expect(await person.problems.list()).toMatchObject([
    { id: 1, state: 'staleApproval' },
    { id: 2, state: 'sent', openDisagreements: 1 },
    { id: 3, state: 'deferred', parentId: 2 },
  ]);
  expect(await person.problems.list({ deleted: true })).toMatchObject([
    { id: 4, title: 'A mistake' },
  ]);

  const problem = await person.problems.get({ problemId: 2 });
  expect(problem).toMatchObject({
    analysis: { round: 2 },
    answers: [{ text: 'Two seconds' }],
    notes: [{ authority: 'agent', body: expect.stringContaining('夜間') }],
    evidence: [{ check: { result: 'verified' } }],
    replies: [
      { reviewer: 'gemini' },
      { reviewer: 'grok', stances: [{ key: 'K1', stance: 'PARTIAL' }] },
    ],
    board: [
      { key: 'K1', status: 'disputed' },
      { key: 'K2', status: 'decided', ruling: { text: 'poll every second' } },
      { key: 'N1', raisedBy: 'gemini' },
    ],
    alternatives: [{ origin: 'final', selected: true }],
  });

  const { brief } = await person.decisions.brief({ approvalId: problem.approval.id });
  expect(createHash('sha256').update(brief).digest('hex')).toBe(problem.approval.digest);
  expect(JSON.stringify(await person.sending.diff({ sendingId: 1 }))).toContain('src/outbox.js');
  expect((await person.usage.summary({ problemId: 2 })).total).toMatchObject({
    runs: 2,
    costUsd: 0.26,
  });
}

/** What came after format 1 has to work on what was stored before it. */
async function expectUsable({ person, project, store }) {
  expect((await verifyLedger({ project, store })).fault).toBeNull();

  const found = async (query) => (await person.search.find({ query })).hits.map(({ id }) => id);
  expect(await found('夜間')).toEqual(['p-2']);
  expect(await found('mistake')).toEqual([]);

  const { records } = await person.records.list();
  expect(records).toMatchObject([{ id: 'p-2', voice: 'person', status: 'active' }]);

  for (const [problemId, state] of [
    [1, 'staleApproval'],
    [2, 'sent'],
  ]) {
    const file = path.join(tempFolder(), 'bundle.json');
    writeFileSync(file, JSON.stringify((await person.bundles.create({ problemId })).bundle));
    const bundle = await readBundle(file);

    const replayed = await withScratchLedger((empty) => replayBundle(empty.store, bundle));
    expect(replayed.state.problem).toBe(state);
    expect(replayed.steps).toEqual(await person.charts.timeline({ problemId }));
  }
}

test('a ledger of format 1 opens whole, rebuilds, and takes new events', async () => {
  const project = tempProject();
  mkdirSync(project.ledgerFolder);
  new Database(project.ledgerFile).exec(readFileSync(fixture('ledger.sql'), 'utf8')).close();
  const ledger = await testLedger({}, project);
  const { person, store } = ledger;

  await expectWhole(person);
  await expectUsable(ledger);
  await store.rebuild();
  await expectWhole(person);
  expect(await person.problems.create({ title: 'Next' })).toEqual({ problemId: 5 });
});

test('an export of format 1 imports whole', async () => {
  const ledger = await testLedger();
  await ledger.person.data.import({ file: fixture('export.jsonl') });
  await expectWhole(ledger.person);
  await expectUsable(ledger);
});
