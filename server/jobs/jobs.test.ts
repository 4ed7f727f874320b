import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { identifyProcess } from '@/server/agents/processes';
import { LedgerError } from '@/server/errors';
import { tempFolder } from '@/server/testing/folders';
import { jobsBench, KEYLESS, orderFor, PERSON, recordNothing } from '@/server/testing/jobs';
import { failureOf } from './failure';
import { activeJobsOn, jobsOn, requireFolderFree, requireNoJobOn } from './queries';
import type { RunningJob } from './types';

const untilStopped = ({ signal }: RunningJob) =>
  new Promise<void>((_resolve, reject) => {
    signal.throwIfAborted();
    signal.addEventListener('abort', () => reject(signal.reason));
  });

describe('a job', () => {
  test('records who asked, who answered and how it went', async () => {
    const origins = {};
    const bench = await jobsBench(
      {},
      { analyse: { onEnded: async (tx, _job, outcome) => void (origins[outcome] = tx.origin) } },
    );
    const agent = bench.agent({ progress: 'Reading.', denials: ['rm -rf x'], answer: 'An LRU.' });

    const jobId = await bench.run(agent, {
      problems: [await bench.problem('Which cache?')],
      onQueued: async (tx) => void (origins.queued = tx.origin),
      async work(job) {
        const order = orderFor(agent, { findChangedFiles: async () => ['a.txt'] });
        const { recorded } = await job.runAgent(order, async (tx, run) => {
          origins.recorded = tx.origin;
          return run.messages.at(-1);
        });
        return `It said: ${recorded}`;
      },
    });

    expect(jobId).toMatch(/^[0-9a-f]{12}$/);
    expect(await bench.jobs.settled(jobId)).toMatchObject({
      state: 'done',
      outcome: 'It said: An LRU.',
      error: null,
      problems: [{ id: 1, title: 'Which cache?' }],
      output: expect.stringContaining('Reading.'),
      usage: { runs: 1, costUsd: 0.01, inputTokens: 1000 },
      runs: [
        {
          failure: null,
          partialAnswer: '',
          changedFiles: ['a.txt'],
          denials: [expect.stringContaining('rm -rf x')],
        },
      ],
    });
    expect(origins).toEqual({
      queued: { ...PERSON, correlation: jobId },
      recorded: { actor: 'claude', authority: 'agent', channel: 'job', correlation: jobId },
      done: { actor: 'dlg', authority: 'dlg', channel: 'job', correlation: jobId },
    });

    const events = await bench.store.read((db) =>
      db.event.findMany({ where: { correlation: jobId } }),
    );
    expect(events.map(({ type, authority }) => `${type} ${authority}`)).toEqual([
      'job.queued person',
      'job.started dlg',
      'run.started dlg',
      'run.ended dlg',
      'job.succeeded dlg',
    ]);
    expect(events.map(({ data }) => data).join()).not.toMatch(/LRU|rm -rf|a\.txt|\//);
  });

  test('does not exist if onQueued throws', async () => {
    const bench = await jobsBench();
    const problem = await bench.problem();
    const onQueued = () => Promise.reject(new LedgerError('stale', 'Changed.', 'Look again.'));

    const start = bench.run(bench.agent({}), { problems: [problem], onQueued });

    await expect(start).rejects.toMatchObject({ code: 'stale' });
    expect(await bench.store.read((db) => jobsOn(db, problem, 10))).toEqual([]);
  });

  test('fails with the cause and the fix of its run', async () => {
    const bench = await jobsBench();
    const job = await bench.jobs.settled(await bench.run(bench.agent({ fail: 'notLoggedIn' })));

    expect(job).toMatchObject({
      state: 'failed',
      error: {
        cause: 'Claude Code is not logged in.',
        fix: expect.stringContaining('claude auth login'),
      },
      runs: [{ failure: { kind: 'notLoggedIn' } }],
    });
  });

  test('fails on any other throw, and frees its problem', async () => {
    const bench = await jobsBench();
    const problem = await bench.problem();
    const work = () => {
      throw new TypeError('x is not a function');
    };

    const job = await bench.jobs.settled(
      await bench.run(bench.agent({}), { problems: [problem], work }),
    );

    expect(job.state).toBe('failed');
    expect(job.error.cause).toContain('x is not a function');
    expect(await bench.store.read((db) => activeJobsOn(db, problem))).toEqual([]);
  });

  test('keeps the answer and the usage when they cannot be recorded', async () => {
    const bench = await jobsBench();
    const agent = bench.agent({ answer: 'Paid for.' });
    const refuse = () => Promise.reject(new LedgerError('refused', 'No room.', 'Make some.'));

    const jobId = await bench.run(agent, {
      work: async (job) => void (await job.runAgent(orderFor(agent), refuse)),
    });

    expect(await bench.jobs.settled(jobId)).toMatchObject({
      state: 'failed',
      error: { code: 'refused', cause: 'No room.' },
      runs: [{ partialAnswer: 'Paid for.', usage: { costUsd: 0.01 } }],
    });
  });

  test('records an answer once a fault of the disk has passed', async () => {
    const bench = await jobsBench();
    const agent = bench.agent({ answer: 'Paid for.' });
    let attempts = 0;
    const record = async () => {
      if (++attempts === 1) throw new Error('database or disk is full');
    };

    const jobId = await bench.run(agent, {
      work: async (job) => void (await job.runAgent(orderFor(agent), record)),
    });

    expect(await bench.jobs.settled(jobId)).toMatchObject({ state: 'done', usage: { runs: 1 } });
    expect(agent.script.calls()).toHaveLength(1);
  });

  test('ends even if its handler throws', async () => {
    const onEnded = () => Promise.reject(new Error('Broken handler'));
    const bench = await jobsBench({}, { analyse: { onEnded } });

    const job = await bench.jobs.settled(
      await bench.run(bench.agent({}), { work: async () => {} }),
    );

    expect(job).toMatchObject({
      state: 'failed',
      error: { cause: expect.stringContaining('Broken handler') },
    });
  });

  test('lets a paid run finish after its sibling has failed the work', async () => {
    const bench = await jobsBench();
    const gate = path.join(tempFolder(), 'gate');
    const slow = bench.agent({ progress: 'Slow.', waitForFile: gate, answer: 'Late.' }, 'codex');
    const broken = bench.agent({ fail: 'crash' });
    const answers: string[] = [];

    const jobId = await bench.run(slow, {
      async work(job) {
        void job.runAgent(orderFor(slow), async (_tx, run) => void answers.push(run.answer));
        throw failureOf((await job.runAgent(orderFor(broken), recordNothing)).run);
      },
    });
    await bench.until(jobId, { usage: { failedRuns: 1 }, state: 'running' });
    writeFileSync(gate, '');

    const job = await bench.jobs.settled(jobId);
    expect(job.state).toBe('failed');
    expect(job.output).toContain('[codex] Slow.\n');
    expect(answers).toEqual(['Slow.\n\nLate.']);
  });
});

describe('conflicts', () => {
  test('a problem has one job, except for reviews by different reviewers', async () => {
    const bench = await jobsBench();
    const [problem, other] = [await bench.problem(), await bench.problem()];
    const start = (kind, reviewer, problems = [problem]) =>
      bench.start(PERSON, { kind, reviewer, problems, work: untilStopped });

    await start('review', 'Ada');
    const { jobId } = await start('review', 'Bob');

    await expect(start('review', 'BOB')).rejects.toMatchObject({
      code: 'busy',
      message: `Problem #1 is busy with job ${jobId} (review by Bob).`,
    });
    await expect(start('implement', undefined, [other, problem])).rejects.toMatchObject({
      code: 'busy',
    });
    await expect(bench.store.read((db) => requireNoJobOn(db, problem))).rejects.toThrow('busy');

    await start('analyse', undefined, [other]);
    await expect(start('review', 'Ada', [other])).rejects.toMatchObject({ code: 'busy' });
  });

  test('a folder has one writer, above it, below it or through a link', async () => {
    const bench = await jobsBench();
    const root = tempFolder();
    const app = path.join(root, 'app');
    const link = path.join(tempFolder(), 'link');
    mkdirSync(app);
    symlinkSync(app, link);
    const start = (writesIn) =>
      bench.start(PERSON, { kind: 'implement', problems: [], writesIn, work: untilStopped });

    const { jobId } = await start(app);

    for (const folder of [
      app,
      `${app}/`,
      root,
      path.join(app, 'new'),
      link,
      path.join(link, 'new'),
    ]) {
      await expect(start(folder), folder).rejects.toMatchObject({ code: 'busy' });
    }
    await start(`${app}-two`);

    await bench.jobs.cancel(PERSON, jobId);
    await bench.jobs.settled(jobId);
    await bench.store.read((db) => requireFolderFree(db, app));
  });
});

describe('cancel', () => {
  test('ends the agent and keeps what it had written', async () => {
    const bench = await jobsBench();
    const agent = bench.agent({ progress: 'Half an answer', hang: true }, 'plain');
    const jobId = await bench.run(agent);
    await bench.until(jobId, { output: expect.stringContaining('Half an answer') });

    await bench.jobs.cancel(PERSON, jobId);

    expect(await bench.jobs.settled(jobId)).toMatchObject({
      state: 'cancelled',
      runs: [
        {
          failure: { kind: 'cancelled' },
          partialAnswer: expect.stringContaining('Half an answer'),
        },
      ],
    });
    expect(await identifyProcess(agent.script.calls()[0].pid)).toBeNull();
    await expect(bench.jobs.cancel(PERSON, jobId)).rejects.toThrow('already ended (cancelled)');
  });

  test('reaches a check', async () => {
    const bench = await jobsBench();
    const jobId = await bench.run(bench.agent({}), {
      async work(job) {
        job.setPhase('Checking');
        const argv = ['sh', '-c', 'echo testing; sleep 600'];
        return (await job.runCheck(argv, { workdir: bench.project.root, timeoutMs: 100_000 }))
          .output;
      },
    });
    await bench.until(jobId, { phase: 'Checking', output: 'testing\n' });

    await bench.jobs.cancel(PERSON, jobId);

    // The work returned normally, so the job is done although it was asked to stop.
    expect(await bench.jobs.settled(jobId)).toMatchObject({
      state: 'done',
      phase: null,
      outcome: expect.stringContaining('The check was cancelled.'),
    });
  });

  test('without a key works only on a job that was started without one', async () => {
    const bench = await jobsBench();
    const persons = await bench.run(bench.agent({}), { work: untilStopped });
    const agents = await bench.run(bench.agent({}), { work: untilStopped }, KEYLESS);

    await expect(bench.jobs.cancel(KEYLESS, persons)).rejects.toMatchObject({ code: 'forbidden' });
    await expect(bench.jobs.cancel(PERSON, 'abcdefabcdef')).rejects.toMatchObject({
      code: 'not_found',
    });
    await bench.jobs.cancel(KEYLESS, agents);

    expect(await bench.jobs.settled(agents)).toMatchObject({
      state: 'cancelled',
      error: { cause: 'The job was cancelled.' },
    });
    expect(await bench.jobs.cancelAll(PERSON)).toEqual({ jobIds: [persons] });
    expect((await bench.jobs.settled(persons)).state).toBe('cancelled');
  });
});

test('closing stops the agents, waits for the work and marks the jobs interrupted', async () => {
  const outcomes: string[] = [];
  const onEnded = async (_tx, _job, outcome) => void outcomes.push(outcome);
  const bench = await jobsBench({ max_concurrent_runs: 1 }, { analyse: { onEnded } });
  const agent = bench.agent({ progress: 'So far', hang: true }, 'plain');
  const running = await bench.run(agent);
  await bench.until(running, { output: 'So far\n' });
  const waiting = await bench.run(agent);

  await bench.jobs.close();

  expect(await bench.view(running)).toMatchObject({
    state: 'interrupted',
    runs: [{ failure: { kind: 'interrupted' }, partialAnswer: expect.stringContaining('So far') }],
  });
  expect(await bench.view(waiting)).toMatchObject({ state: 'interrupted', runs: [] });
  expect(outcomes).toEqual(['interrupted', 'interrupted']);
  expect(await identifyProcess(agent.script.calls()[0].pid)).toBeNull();
  await expect(bench.run(agent)).rejects.toThrow('shutting down');
});
