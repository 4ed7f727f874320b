import { expect, test } from 'vitest';
import { jobsBench, orderFor, recordNothing } from '@/server/testing/jobs';
import { sumUsage, usageOfJobs } from './usage';
import { usageOfLedger, usageOfProblem } from './usage-summary';

async function benchWithHistory() {
  const bench = await jobsBench();
  const [cache, queue] = [await bench.problem('Cache'), await bench.problem('Queue')];
  const claude = (costUsd, inputTokens) => ({
    ...bench.agent({ answer: 'Yes.', usage: { costUsd, inputTokens } }),
    model: 'opus',
  });

  async function run(agent, problems, round) {
    const work = async (job) =>
      void (await job.runAgent(orderFor(agent, { round }), recordNothing));
    return (await bench.jobs.settled(await bench.run(agent, { problems, work }))).id;
  }

  await run(claude(0.25, 1000), [cache], 1);
  await run(bench.agent({ answer: 'Yes.', usage: { inputTokens: 300 } }, 'codex'), [cache], 2);
  await run(bench.agent({ fail: 'crash' }, 'plain'), [cache], 2);
  const shared = await run(claude(1, 5001), [cache, queue], null);
  return { ...bench, cache, shared };
}

test('with no runs, nothing is reported', () => {
  expect(sumUsage([])).toMatchObject({
    runs: 0,
    costUsd: null,
    inputTokens: null,
    durationMs: null,
  });
});

test('a problem has its share of each run, by round, agent and model', async () => {
  const { store, cache } = await benchWithHistory();

  expect(await store.read((db) => usageOfProblem(db, cache))).toMatchObject({
    total: {
      runs: 4,
      runsWithCost: 2,
      runsWithTokens: 3,
      failedRuns: 1,
      costUsd: 0.75,
      inputTokens: 3800,
      cacheReadTokens: 0,
      reasoningTokens: null,
    },
    byRound: [
      { round: 1, costUsd: 0.25 },
      { round: 2, costUsd: null, inputTokens: 300, runs: 2 },
      { round: null, costUsd: 0.5, inputTokens: 2500 },
    ],
    byAgent: [
      { name: 'claude', runs: 2 },
      { name: 'codex', costUsd: null, inputTokens: 300 },
      { name: 'plain', costUsd: null, inputTokens: null },
    ],
    byModel: [
      { name: 'opus → scripted-model', costUsd: 0.75 },
      { name: 'unknown', runs: 2 },
    ],
    runs: [{}, {}, { usage: null }, { sharedBy: 2, usage: { costUsd: 1 } }],
  });
});

test('a job and the ledger count a shared run once, in full', async () => {
  const { store, shared } = await benchWithHistory();

  expect(await store.read((db) => usageOfJobs(db, [shared]))).toMatchObject({
    costUsd: 1,
    inputTokens: 5001,
  });
  expect(await store.read(usageOfLedger)).toMatchObject({
    total: { runs: 4, costUsd: 1.25, inputTokens: 6301 },
    byProblem: [
      { problemId: 1, title: 'Cache', costUsd: 0.75 },
      { problemId: 2, title: 'Queue', costUsd: 0.5 },
    ],
  });
});

test('a count beyond 32 bits is kept', async () => {
  const bench = await jobsBench();
  const jobId = await bench.run(bench.agent({ answer: 'Yes.', usage: { inputTokens: 5e9 } }));
  expect((await bench.jobs.settled(jobId)).usage.inputTokens).toBe(5e9);
});

test('rebuilding from the log gives the same rows and snapshots, also while a job runs', async () => {
  const { store, run, agent, until } = await benchWithHistory();
  await until(await run(agent({ hang: true })), { state: 'running' });
  const rows = () =>
    store.read(async (db) => [
      await db.job.findMany({ orderBy: { uid: 'asc' } }),
      await db.run.findMany({ orderBy: { uid: 'asc' } }),
      await db.jobProblem.findMany({ orderBy: [{ jobUid: 'asc' }, { position: 'asc' }] }),
      await db.snapshot.findMany({ where: { chart: 'job' }, orderBy: { stream: 'asc' } }),
    ]);
  const before = await rows();

  await store.rebuild();

  expect(before.map((table) => table.length)).toEqual([5, 5, 5, 5]);
  expect(await rows()).toEqual(before);
});
