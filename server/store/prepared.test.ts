import { AsyncLocalStorage } from 'node:async_hooks';
import { beforeEach, expect, test, vi } from 'vitest';
import { analysedProblem, pasteAnalysis, scriptedTeam, testLedger } from '@/server/testing/ledger';
import { sampleAnalysis } from '@/server/testing/samples';
import { queryFile } from '@/server/testing/tables';
import { Database } from './sqlite/database';

/** The real functions run, after whatever a test wants done first. */
const { before, watched } = vi.hoisted(() => {
  const before = {};
  const watched = (name) => async (load) => {
    const real = await load();
    const watch = (...args) => {
      const waiting = before[name]?.(name);
      return waiting ? waiting.then(() => real[name](...args)) : real[name](...args);
    };
    return { ...real, [name]: watch };
  };
  return { before, watched };
});
vi.mock('@/server/config/settings', (load) => watched('readSettings')(load));
vi.mock('@/server/problems/quotes/check-quotes', (load) => watched('checkQuotes')(load));
vi.mock('@/server/reading/replies/read-reply', (load) => watched('readReply')(load));
vi.mock('./prisma', (load) => watched('startPrisma')(load));

beforeEach(() => Object.keys(before).forEach((name) => delete before[name]));

function once(name, act) {
  before[name] = () => {
    delete before[name];
    return act();
  };
}

test('nothing reads settings, a reply or quoted files under the write lock', async () => {
  const team = scriptedTeam([{ answer: sampleAnalysis() }], { ada: [{ answer: '[K1] AGREE' }] });
  const { person, agent, store } = await testLedger(team.settings);

  const locked = new AsyncLocalStorage();
  const write = store.write.bind(store);
  store.write = (origin, work) => write(origin, (tx) => locked.run(true, () => work(tx)));
  const calls = new Set();
  for (const name of ['readSettings', 'checkQuotes', 'readReply']) {
    before[name] = () => void calls.add(`${name}${locked.getStore() ? ' under the lock' : ''}`);
  }

  const problemId = await analysedProblem(person);
  const ada = { problemId, reviewer: 'ada' };
  expect(await person.jobs.wait(await agent.reviews.run(ada))).toMatchObject({ error: null });
  await person.jobs.wait(await person.primary.analyse({ problemId }));
  await person.reviews.chooseReviewers({ problemId, reviewers: ['ada'] });
  await person.reviews.copyHandoff(ada);
  await person.reviews.skip(ada);
  await person.reviews.addReply({ ...ada, body: '[K2] AGREE' });

  const decision = { problem: { problemId }, decision: { title: 'Queue' }, rationale: 'Simple' };
  const { digest } = await person.decisions.previewDecideNow(decision);
  await person.decisions.decideNow({ ...decision, digest });
  const { alternativeId } = await person.alternatives.add({ problemId, title: 'Poll' });
  await person.decisions.select({ problemId, alternativeId, rationale: 'Simpler' });
  await person.compat.approve({ problemId });

  expect([...calls].sort()).toEqual(['checkQuotes', 'readReply', 'readSettings']);
});

test('Prisma starts before the lock is taken', async () => {
  const { store } = await testLedger();
  const other = new Database(store.file, { timeout: 0 });
  const lockAndLeave = vi.fn(() => void other.exec('BEGIN IMMEDIATE').close());
  once('startPrisma', lockAndLeave);

  await store.writeLocal((db) => db.lease.deleteMany());
  expect(lockAndLeave).toHaveReturned();
});

test('a reply is read again if the board changed while it was being read', async () => {
  const { person } = await testLedger({ secondary_names: ['ada'] });
  const problemId = await analysedProblem(person);
  const { points } = sampleAnalysis();
  const third = { key: 'K3', topic: 'Retention', primary: 'Keep sent rows for a week' };
  once('checkQuotes', () => pasteAnalysis(person, problemId, { points: [...points, third] }));

  const body = '[K3] DISAGREE: a week is too short';
  const { receipt } = await person.reviews.addReply({ problemId, reviewer: 'ada', body });
  expect(receipt.stances).toMatchObject([{ key: 'K3', stance: 'DISAGREE' }]);
  expect(receipt.warnings.join()).not.toMatch(/last sent|same text/);
});

test('an approval records a check of evidence that came while it was being prepared', async () => {
  const { person } = await testLedger();
  const { problemId } = await person.problems.create({ title: 'Cache' });
  const { alternativeId } = await person.alternatives.add({ problemId, title: 'None' });
  await person.decisions.select({ problemId, alternativeId, rationale: 'Simple' });
  const evidence = { quote: 'a line that came late', source: 'README.md' };
  once('checkQuotes', () => person.problems.addEvidence({ problemId, ...evidence }));

  const { id: approvalId } = await person.compat.approve({ problemId });
  expect((await person.decisions.brief({ approvalId })).quotes).toMatchObject([evidence]);
});

test('a paid reply stays with its run if preparing it fails', async () => {
  const team = scriptedTeam([], { ada: [{ answer: '[K1] DISAGREE: paid for' }] });
  const { person, store } = await testLedger(team.settings);
  const problemId = await analysedProblem(person);
  once('checkQuotes', () => Promise.reject(new Error('the folder has gone')));

  const job = await person.jobs.wait(await person.reviews.run({ problemId, reviewer: 'ada' }));
  expect(job.error.cause).toContain('the folder has gone');
  expect(
    queryFile(
      store.file,
      `SELECT type FROM Event, Text WHERE eventId = id AND body LIKE '%paid for'`,
    ),
  ).toEqual([{ type: 'run.ended' }]);
  expect(queryFile(store.file, 'SELECT * FROM Handoff')).toEqual([]);
});
