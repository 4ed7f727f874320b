import fc from 'fast-check';
import { expect, test } from 'vitest';
import { analysedProblem, approveShown, testLedger } from '@/server/testing/ledger';
import { decide } from '@/server/testing/records';
import { queryFile } from '@/server/testing/tables';
import { transfer } from '@/server/testing/transfer';
import { importedUid, importRecords } from './import-records';

const refusal = (code, message) => ({ cause: { code, message: expect.stringMatching(message) } });

function memoryRows({ project }) {
  return ['DecisionRecord', 'Succession', 'ProblemMemory'].map((table) =>
    queryFile(project.ledgerFile, `SELECT * FROM ${table} ORDER BY 1, 2, 3`),
  );
}

async function decided(title = 'Where do carts live?', choice = 'Postgres') {
  const ledger = await testLedger();
  const { problemId } = await ledger.person.problems.create({ title });
  await decide(ledger.person, problemId, choice);

  const stateOf = async (id) => (await ledger.person.problems.get({ problemId: id })).state;
  return { ...ledger, stateOf };
}

test('an approved problem is a record, and revisiting it carries all of that over', async () => {
  const { person, agent } = await testLedger({ secondary_names: ['gemini'] });
  const problemId = await analysedProblem(person);
  const body = '[K1] AGREE\n[K2] DISAGREE: five seconds is too slow.';
  await person.reviews.addReply({ problemId, reviewer: 'gemini', body });
  await person.board.rule({ problemId, key: 'K2', call: { side: 'own', text: 'Poll every 2 s.' } });
  await person.problems.addNote({ problemId, body: 'No new service.' });
  await agent.problems.addNote({ problemId, body: 'An agent’s aside.' });
  await person.records.setDomain({ problemId, domain: 'email' });
  const { analysis } = await person.problems.get({ problemId });
  await person.decisions.acceptAnalysis({ problemId, analysisId: analysis.id });
  expect((await agent.records.list()).total).toBe(0);
  await approveShown(person, problemId);

  expect(await agent.records.get({ id: '#1' })).toMatchObject({
    id: 'p-1',
    voice: 'person',
    status: 'active',
    domain: 'email',
    text: 'Send order emails through an outbox',
    constraints: ['Poll every 2 s.', 'No new service.'],
    evidence: [{ quote: 'await mailer.send(order);', check: { result: 'verified' } }],
    rejected: [{ title: 'Lock in Redis', reason: 'A lost lock repeats the send.' }],
    dissent: [{ reviewer: 'gemini', objection: expect.stringContaining('too slow') }],
  });

  await person.records.revisit({ id: 'p-1', reason: 'Orders have tripled.' });
  const { context, memory } = await person.problems.get({ problemId: 2 });
  expect(memory).toMatchObject({ domain: 'email', revisits: { label: '#1', status: 'active' } });
  for (const part of ['tripled', 'mid-batch', 'mailer.send', 'Redis', 'too slow', 'every 2 s']) {
    expect(context).toContain(part);
  }
});

test('a decision stands until its successor is approved, and again if that goes', async () => {
  const ledger = await decided();
  const { person, agent, stateOf } = ledger;
  await person.records.revisit({ id: 'p-1' });
  expect(await person.records.revisit({ id: 'p-1' })).toEqual({ problemId: 2, created: false });
  expect(await stateOf(1)).toBe('approved');

  await decide(person, 2, 'Redis');
  expect(await agent.records.get({ id: 'p-1' })).toMatchObject({
    status: 'superseded',
    supersededBy: [{ id: 'p-2' }],
    chain: [{ id: 'p-1' }, { id: 'p-2' }],
  });
  expect((await agent.records.get({ id: 'p-2' })).supersedes).toMatchObject([{ id: 'p-1' }]);
  expect((await agent.compat.problems())[0]).toMatchObject({
    status: 'approved',
    state: 'superseded',
  });
  await expect(person.records.revisit({ id: 'p-1' })).rejects.toMatchObject(
    refusal('refused', /current decision is p-2/),
  );

  await person.problems.delete({ problemId: 2 });
  expect(await stateOf(1)).toBe('approved');
  expect((await agent.records.list()).records).toMatchObject([{ id: 'p-1', status: 'active' }]);

  await person.problems.restore({ problemId: 2 });
  expect(await stateOf(1)).toBe('superseded');
  await person.decisions.reopen({ problemId: 2 });
  expect(await stateOf(1)).toBe('approved');

  const before = memoryRows(ledger);
  await ledger.store.rebuild();
  expect(memoryRows(ledger)).toEqual(before);
});

test('whatever is deleted from a chain or restored, its newest stands and the rest lead to it', async () => {
  const { person } = await decided();
  for (const problemId of [2, 3, 4]) {
    await person.records.revisit({ id: `p-${problemId - 1}` });
    await decide(person, problemId, `Choice ${problemId}`);
  }
  const live = new Set([1, 2, 3, 4]);

  for (const problemId of fc.sample(fc.integer({ min: 1, max: 4 }), { seed: 7, numRuns: 60 })) {
    const wasLive = live.delete(problemId);
    if (!wasLive) live.add(problemId);
    await person.problems[wasLive ? 'delete' : 'restore']({ problemId });

    const ids = [...live].sort().map((each) => `p-${each}`);
    const { records } = await person.records.list({ status: 'active' });
    expect(records.map(({ id }) => id)).toEqual(ids.slice(-1));
    for (const id of ids.slice(0, -1)) {
      expect(await person.records.get({ id })).toMatchObject({ current: { id: ids.at(-1) } });
      expect(ids).toContain((await person.elen.expand({ id })).superseded_by);
    }
  }
});

test('a sent decision is not superseded mid-way, and keeps its status afterwards', async () => {
  const { person, stateOf } = await decided();
  await person.records.revisit({ id: 'p-1' });
  const { digest } = await person.sending.preview({ problemIds: [1] });
  const { sendingId } = await person.sending.copyBrief({ problemIds: [1], digest });

  await expect(decide(person, 2, 'Redis')).rejects.toMatchObject(refusal('busy', /#1/));
  await person.sending.markSent({ sendingId });
  await approveShown(person, 2);
  expect((await person.compat.problems())[0]).toMatchObject({
    status: 'sent',
    state: 'superseded',
  });

  await person.problems.delete({ problemId: 2 });
  expect(await stateOf(1)).toBe('sent');
});

test('an agent supersedes testimony, and neither the person’s word nor an ADR', async () => {
  const { person, agent, store } = await decided();
  expect(await agent.records.commit({ text: 'Cache it' })).toMatchObject({ voice: 'agent' });
  expect(await person.records.commit({ text: 'Tabs' })).toMatchObject({ voice: 'person' });
  const adr = { format: 'madr', file: 'a.md', text: 'Use Go', status: 'active', date: null };
  await store.write({ actor: 'user', authority: 'person', channel: 'cli' }, (tx) =>
    importRecords(tx, [{ ...adr, uid: importedUid('a.md') }]),
  );

  for (const id of ['p-1', 'd-2', 'd-3']) {
    await expect(agent.elen.supersede({ id, text: 'Mine' })).rejects.toMatchObject(
      refusal('forbidden', /only the person/),
    );
  }
  expect(await agent.records.supersede({ id: 'd-1', text: 'Do not' })).toMatchObject({ id: 'd-4' });
  await person.records.supersede({ id: 'p-1', text: 'SQLite' });
  expect((await person.problems.get({ problemId: 1 })).memory.supersededBy).toMatchObject({
    id: 'd-5',
    voice: 'person',
  });
});

test('testimony opened as a problem is marked as such, and gives way to the decision', async () => {
  const { person, agent } = await testLedger();
  await agent.elen.logDecision({ answer: 'Cache it', constraints: [], evidence: ['run 42'] });
  const { problemId } = await person.records.revisit({ id: 'd-1' });
  expect((await person.problems.get({ problemId })).context).toMatch(/testimony[^]*> Cache it/);

  await decide(person, problemId, 'No cache');
  expect(await agent.elen.expand({ id: 'd-1' })).toMatchObject({
    status: 'superseded',
    superseded_by: 'p-1',
    evidence: ['run 42'],
  });

  await person.decisions.defer({ problemId, rationale: 'Not sure after all.' });
  expect(await agent.elen.expand({ id: 'd-1' })).toMatchObject({
    status: 'active',
    superseded_by: null,
  });
});

test('two clones that each superseded the same records agree on the outcome', async () => {
  const clones = [await decided(), await testLedger()];
  await clones[0].agent.records.commit({ text: 'Weekly' });
  await transfer(clones[0], clones[1]);

  for (const [index, { person, agent }] of clones.entries()) {
    await agent.records.supersede({ id: 'd-1', text: `Cadence ${index}` });
    await person.records.revisit({ id: 'p-1' });
    await decide(person, 2, `Store ${index}`);
  }
  await transfer(clones[0], clones[1]);
  await transfer(clones[1], clones[0]);

  const [first, second] = await Promise.all(
    clones.map(async ({ agent }) => {
      const records = [
        await agent.records.get({ id: 'd-1' }),
        await agent.records.get({ id: 'p-1' }),
      ];
      return records.map(({ status, current }) => [status, current.text]);
    }),
  );
  expect(first).toEqual(second);
  expect(first[0]).toEqual(['superseded', 'Cadence 1']);
  expect(memoryRows(clones[0])[1]).toEqual(memoryRows(clones[1])[1]);
});

async function displacing(person, problemId, supersede) {
  const { alternativeId } = await person.alternatives.add({
    problemId,
    title: `Over ${supersede}`,
  });
  await person.decisions.select({ problemId, alternativeId, rationale: 'It is better.' });
  const { digest } = await person.decisions.previewApproval({ problemId, supersede });
  await person.decisions.approve({ problemId, digest, supersede });
}

const standing = async ({ person }) =>
  (await person.records.list({ status: 'active' })).records.map(({ id }) => id);

test('a restored decision supersedes what its deleted predecessor had displaced', async () => {
  const ledger = await decided();
  for (const problemId of [2, 3]) {
    await ledger.person.problems.create({ title: `Again ${problemId}` });
    await displacing(ledger.person, problemId, [`p-${problemId - 1}`]);
  }
  for (const problemId of [2, 3]) await ledger.person.problems.delete({ problemId });
  expect(await standing(ledger)).toEqual(['p-1']);

  await ledger.person.problems.restore({ problemId: 3 });
  expect(await standing(ledger)).toEqual(['p-3']);
});

test('decisions that two clones had supersede each other are a conflict', async () => {
  const [a, b] = [await decided(), await testLedger()];
  await a.person.problems.create({ title: 'Where else?' });
  await decide(a.person, 2, 'Redis');
  await transfer(a, b);
  for (const [index, { person }] of [a, b].entries()) {
    await person.decisions.reopen({ problemId: index + 1 });
    await displacing(person, index + 1, [`p-${2 - index}`]);
  }
  await transfer(b, a);

  // Each problem has a conflict of its own first, in which its being superseded is kept.
  for (const { id, sides } of await a.person.conflicts.list({})) {
    const side = sides.findIndex((each) => JSON.stringify(each).includes('"By #')) + 1;
    if (side > 0) await a.person.conflicts.settle({ id, side });
  }
  expect(await standing(a)).toEqual([]);

  const conflicts = await a.person.conflicts.list({});
  expect(conflicts).toMatchObject([{ about: expect.stringContaining('with each other') }]);
  await a.person.conflicts.settle({ id: conflicts[0].id, side: 1 });
  const kept = await standing(a);
  expect(kept).toHaveLength(1);

  const problemId = kept[0] === 'p-1' ? 2 : 1;
  await a.person.problems.delete({ problemId });
  await a.person.problems.restore({ problemId });
  expect(await standing(a)).toEqual(kept);
});
