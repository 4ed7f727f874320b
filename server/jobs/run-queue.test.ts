import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { tempFolder } from '@/server/testing/folders';
import {
  eventually,
  jobsBench,
  KEYLESS,
  orderFor,
  PERSON,
  recordNothing,
} from '@/server/testing/jobs';
import { writeSettings } from '@/server/testing/settings';
import { endHolds } from './holds';
import { viewQueue } from './queue-state';

const queueOf = ({ store, project }) => store.readRows((db) => viewQueue(db, project));

describe('slots', () => {
  test('runs wait their turn, and work without a run does not', async () => {
    const bench = await jobsBench({ max_concurrent_runs: 1 });
    const gate = path.join(tempFolder(), 'gate');
    const agent = bench.agent({ waitForFile: gate, answer: 'Yes.' });
    const ids = [await bench.run(agent), await bench.run(agent), await bench.run(agent)];

    await eventually(async () =>
      expect(await queueOf(bench)).toEqual({ paused: null, running: 1, waiting: 2, limit: 1 }),
    );
    expect(await bench.view(ids[2])).toMatchObject({ state: 'queued', waitingRuns: 1 });
    const revert = await bench.run(agent, {
      kind: 'revert',
      runsAgents: false,
      work: async () => {},
    });
    expect((await bench.jobs.settled(revert)).state).toBe('done');

    writeFileSync(gate, '');
    const jobs = await Promise.all(ids.map((id) => bench.jobs.settled(id)));
    const times = jobs.flatMap(({ runs: [run] }) => [run.startedAt, run.endedAt]);
    expect(times).toEqual(times.toSorted());
    expect(await queueOf(bench)).toMatchObject({ running: 0, waiting: 0 });
  });

  test('a waiting run can be cancelled, and then never starts', async () => {
    const bench = await jobsBench({ max_concurrent_runs: 1 });
    const first = await bench.run(bench.agent({ hang: true }));
    const agent = bench.agent({ answer: 'Never.' });
    const second = await bench.run(agent);
    await bench.until(second, { waitingRuns: 1 });

    await bench.jobs.cancel(PERSON, second);

    expect(await bench.jobs.settled(second)).toMatchObject({ state: 'cancelled', runs: [] });
    expect(agent.script.calls()).toEqual([]);
    expect((await bench.view(first)).state).toBe('running');
  });

  test('raising the limit lets a waiting run start', async () => {
    const bench = await jobsBench({ max_concurrent_runs: 1 });
    await bench.run(bench.agent({ hang: true }));
    const second = await bench.run(bench.agent({ answer: 'Yes.' }));
    await bench.until(second, { waitingRuns: 1 });

    writeSettings(bench.project, 'project', { max_concurrent_runs: 2 });

    await bench.until(second, { state: 'done' });
  });
});

describe('a rate limit', () => {
  async function pausedBench() {
    const bench = await jobsBench({ max_concurrent_runs: 1 });
    const gate = path.join(tempFolder(), 'gate');
    const limited = bench.agent({});
    limited.script.setRules([
      { waitForFile: gate, fail: 'rateLimited', times: 1 },
      { answer: 'Yes.' },
    ]);
    const next = { ...limited, name: 'the same tool in another role' };
    const [first, waiting] = [await bench.run(limited), await bench.run(next)];
    writeFileSync(gate, '');
    await bench.jobs.settled(first);
    await bench.until(waiting, { state: 'queued', waitingRuns: 1 });
    return { bench, next, waiting };
  }

  test('holds the runs of that agent with its reason, until it is resumed', async () => {
    const { bench, next, waiting } = await pausedBench();
    const keyless = await bench.run(next, {}, KEYLESS);
    await bench.until(keyless, { waitingRuns: 1 });

    expect(await queueOf(bench)).toMatchObject({
      paused: { reason: expect.stringContaining('Claude Code has reached a rate or usage limit') },
      running: 0,
      waiting: 2,
    });
    expect(next.script.calls()).toHaveLength(1);

    await bench.store.writeLocalRows((db) => endHolds(db));
    expect((await bench.jobs.settled(waiting)).state).toBe('done');
  });

  test('lets the runs of other agents pass, which do not end it', async () => {
    const { bench, waiting } = await pausedBench();
    for (const origin of [KEYLESS, PERSON]) {
      const other = await bench.run(bench.agent({ answer: 'Yes.' }), {}, origin);
      expect((await bench.jobs.settled(other)).state).toBe('done');
    }
    await bench.until(waiting, { state: 'queued', output: expect.stringContaining('usage limit') });
  });

  test('ends by itself at the time that the tool named', async () => {
    const { bench, waiting } = await pausedBench();
    const data = { endsAt: new Date().toISOString() };
    await bench.store.writeLocalRows((db) => db.queuePause.updateMany({ data }));
    expect((await bench.jobs.settled(waiting)).state).toBe('done');
  });

  test('ends when the person starts another job of that agent', async () => {
    const { bench, next, waiting } = await pausedBench();
    await bench.run(next, { kind: 'revert', runsAgents: false, work: async () => {} });
    expect((await queueOf(bench)).paused).not.toBeNull();

    await bench.run(next);

    expect((await bench.jobs.settled(waiting)).state).toBe('done');
  });

  test('leaves waiting runs open to cancel', async () => {
    const { bench, waiting } = await pausedBench();
    await bench.jobs.cancel(PERSON, waiting);
    expect((await bench.jobs.settled(waiting)).state).toBe('cancelled');
  });
});

test('the daily cap stops and refuses keyless jobs, for 24 hours, and never the person', async () => {
  const bench = await jobsBench({ keyless_runs_per_day: 2 });
  const agent = bench.agent({ answer: 'Yes.' });
  await bench.jobs.settled(await bench.run(agent));

  const work = async (job) => {
    for (;;) await job.runAgent(orderFor(agent), recordNothing);
  };
  expect(await bench.jobs.settled(await bench.run(agent, { work }, KEYLESS))).toMatchObject({
    state: 'failed',
    error: { cause: expect.stringContaining('2 in 24 hours') },
    usage: { runs: 2 },
  });
  await expect(bench.run(agent, {}, KEYLESS)).rejects.toMatchObject({ code: 'refused' });
  expect((await bench.jobs.settled(await bench.run(agent))).state).toBe('done');

  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 24 * 60 * 60 * 1000 + 1 });
  onTestFinished(() => void vi.useRealTimers());
  expect((await bench.jobs.settled(await bench.run(agent, {}, KEYLESS))).state).toBe('done');
});
