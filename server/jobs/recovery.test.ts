import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { describe, expect, onTestFinished, test } from 'vitest';
import { endProcessGroup, identifyProcess, isAlive } from '@/server/agents/processes';
import type { OwnerOrder } from '@/server/testing/job-owner';
import { jobsBench, PERSON, type JobsBench } from '@/server/testing/jobs';
import { fakeProgram } from '@/server/testing/settings';
import { bundleWorker } from '@/server/testing/worker';
import { Jobs } from './jobs';
import { keepRecovering } from './keep-recovering';
import { keepingAnswer, waitingAnswerOf } from './waiting-answers';

const message = {
  id: 'm1',
  model: 'opus',
  content: [{ type: 'text', text: 'Half done.' }],
  usage: { input_tokens: 700 },
};

/** Speaks as Claude Code, ignores the polite signal, and has a child that does the same. */
const STUBBORN_AGENT = `
trap '' TERM
cat > /dev/null
sleep 600 &
echo $$ $! >> pids
echo '${JSON.stringify({ type: 'assistant', message })}'
wait`;

/** Has another process start a job, and waits until its agent or check is at work. */
async function startElsewhere(
  bench: JobsBench,
  changes: Partial<OwnerOrder> = {},
  script = STUBBORN_AGENT,
) {
  const { project } = bench;
  const agent = { ...bench.agent({}), argv: [fakeProgram('claude', script), '-p'] };
  const order = { project, agent, problems: [await bench.problem()], ...changes };

  const worker = await bundleWorker(path.join(import.meta.dirname, '../testing/job-owner.ts'));
  const owner = execa('node', [worker, JSON.stringify(order)], {
    reject: false,
    stderr: 'inherit',
  });
  const kill = async () => {
    owner.kill('SIGKILL');
    await owner;
  };
  onTestFinished(kill);

  const jobId = String((await once(owner.stdout, 'data'))[0]).trim();
  await bench.until(jobId, { output: expect.stringContaining('Half done.') });

  const pids = () =>
    readFileSync(path.join(project.root, 'pids'), 'utf8').trim().split(/\s+/).map(Number);
  const group = await Promise.all(pids().map(identifyProcess));
  onTestFinished(() => endProcessGroup(group[0]));

  const alive = () => Promise.all(group.map(isAlive));
  return { jobId, owner, kill, alive, pids, problems: order.problems };
}

describe('a job in another process', () => {
  test('is left alone by recovery, and holds its problem, its folder and its slot', async () => {
    const bench = await jobsBench({ max_concurrent_runs: 1 });
    const writesIn = bench.project.root;
    const { jobId, problems, alive } = await startElsewhere(bench, { writesIn });
    const agent = bench.agent({ answer: 'Yes.' });

    await bench.jobs.recover();

    expect(await bench.view(jobId)).toMatchObject({
      state: 'running',
      usage: { inputTokens: 700 },
    });
    expect(await alive()).toEqual([true, true]);
    await expect(bench.run(agent, { problems })).rejects.toMatchObject({ code: 'busy' });
    await expect(bench.run(agent, { writesIn })).rejects.toMatchObject({ code: 'busy' });

    const waiting = await bench.run(agent);
    await bench.until(waiting, { state: 'queued', waitingRuns: 1 });
    await bench.jobs.cancel(PERSON, jobId);

    const [first, second] = await Promise.all([jobId, waiting].map((id) => bench.jobs.settled(id)));
    expect(second.runs[0].startedAt >= first.runs[0].endedAt).toBe(true);
  });

  test('is cancelled through the database, with its whole group', async () => {
    const bench = await jobsBench();
    const { jobId, owner, alive } = await startElsewhere(bench);

    await bench.jobs.cancel(PERSON, jobId);

    expect(await bench.jobs.settled(jobId)).toMatchObject({
      state: 'cancelled',
      output: expect.stringContaining('Half done.'),
      usage: { inputTokens: 700, costUsd: null, partialRuns: 1 },
    });
    expect(await alive()).toEqual([false, false]);
    expect((await owner).exitCode).toBe(0);
  });
});

describe('after kill -9 of the owner', () => {
  test('recovery stops the agent, tidies up once, keeps the output and restarts nothing', async () => {
    const calls: unknown[] = [];
    const implement = {
      onOrphaned: async (_ledger, job) =>
        void calls.push(['orphaned', job.problems, await alive()]),
      onEnded: async (_tx, _job, outcome) => void calls.push(['ended', outcome]),
    };
    const bench = await jobsBench({}, { implement });
    const { jobId, kill, alive, pids, problems } = await startElsewhere(bench);
    await kill();
    expect(await alive()).toEqual([true, true]);

    const rival = new Jobs(bench.project, bench.store, async () => implement);
    await Promise.all([bench.jobs.recover(), rival.recover()]);

    const job = await bench.view(jobId);
    expect(job).toMatchObject({
      state: 'interrupted',
      error: { cause: expect.stringContaining('ended unexpectedly') },
      usage: { inputTokens: 700, outputTokens: null, partialRuns: 1, failedRuns: 1 },
      runs: [
        { failure: { kind: 'interrupted' }, partialAnswer: expect.stringContaining('Half done.') },
      ],
    });
    expect(calls).toEqual([
      ['orphaned', problems, [false, false]],
      ['ended', 'interrupted'],
    ]);
    expect(pids()).toHaveLength(2);

    await bench.store.rebuild();
    expect(await bench.view(jobId)).toEqual(job);
    await bench.run(bench.agent({}), { problems });
  });

  test('an answer that was waiting for the lock is kept with its run', async () => {
    const bench = await jobsBench();
    const { jobId, kill } = await startElsewhere(bench);
    const run = { jobUid: jobId, uid: (await bench.view(jobId)).runs[0].uid };
    await kill();

    void keepingAnswer(bench.project, run, 'All done.', () => new Promise(() => {}));
    await expect.poll(() => waitingAnswerOf(bench.project, run), { timeout: 60_000 }).not.toBe('');
    await bench.jobs.recover();

    expect((await bench.view(jobId)).runs).toMatchObject([{ partialAnswer: 'All done.' }]);
    expect(waitingAnswerOf(bench.project, run)).toBe('');
  });

  test('a process that cannot write the trust folder asks for a cancel, and recovers nothing', async () => {
    const bench = await jobsBench();
    const { jobId, kill, alive } = await startElsewhere(bench);
    await kill();

    // Nobody can write below a file, not even root.
    const trustFolder = path.join(bench.project.ledgerFile, 'trust');
    const confined = new Jobs({ ...bench.project, trustFolder }, bench.store, async () => ({}));

    const request = { kind: 'cycle', problems: [], input: {} };
    await expect(confined.start(PERSON, request)).rejects.toThrow('sandbox');
    expect(await confined.cancel(PERSON, jobId)).toMatchObject({ state: 'cancelling' });
    expect(await alive()).toEqual([true, true]);
  });

  test('its slot is free at once, and cancelling recovers it even if tidying up fails', async () => {
    const onOrphaned = () => Promise.reject(new Error('No checkpoint'));
    const bench = await jobsBench({ max_concurrent_runs: 1 }, { implement: { onOrphaned } });
    const { jobId, kill, alive } = await startElsewhere(bench);
    await kill();

    await bench.until(await bench.run(bench.agent({ answer: 'Yes.' })), { state: 'done' });
    expect((await bench.view(jobId)).state).toBe('running');

    expect(await bench.jobs.cancel(PERSON, jobId)).toMatchObject({
      state: 'interrupted',
      error: { cause: expect.stringContaining('No checkpoint') },
    });
    expect(await alive()).toEqual([false, false]);
  });

  test("it gives way to the person's next job on its problem, with no server to wind it up", async () => {
    const bench = await jobsBench();
    const { jobId, kill, problems } = await startElsewhere(bench);
    await kill();

    const request = { kind: 'analyse', problems, runsAgents: false, work: async () => undefined };
    const asAgent = { ...PERSON, authority: 'agent' };
    await expect(bench.start(asAgent, request)).rejects.toMatchObject({ code: 'busy' });

    await bench.until((await bench.start(PERSON, request)).jobId, { state: 'done' });
    expect((await bench.view(jobId)).state).toBe('interrupted');
  });

  test('a server that was already running notices, and stops a check too', async () => {
    const bench = await jobsBench();
    const errors: unknown[] = [];
    onTestFinished(keepRecovering(bench.jobs, (error) => errors.push(error)));
    const check = [fakeProgram('check', STUBBORN_AGENT)];
    const { jobId, kill, alive } = await startElsewhere(bench, { check });

    await kill();

    expect(await bench.jobs.settled(jobId)).toMatchObject({ state: 'interrupted', runs: [] });
    expect(await alive()).toEqual([false, false]);
    expect(errors).toEqual([]);
  });
});

test('a pid that now belongs to another program is neither trusted nor signalled', async () => {
  const bench = await jobsBench();
  const { jobId, kill } = await startElsewhere(bench);
  await kill();

  const stranger = execa('sleep', ['600'], { detached: true, reject: false });
  onTestFinished(() => void stranger.kill());
  const identity = await identifyProcess(stranger.pid);
  const data = { pid: identity.pid, startedAt: 'earlier' };
  await bench.store.writeLocal(async (db) => {
    await db.lease.updateMany({ data });
    await db.liveProcess.updateMany({ data });
  });

  await bench.jobs.recover();

  expect((await bench.view(jobId)).state).toBe('interrupted');
  expect(await isAlive(identity)).toBe(true);
});

test('recovery ends what a run left outside its group, though the group has gone, and removes its copy', async () => {
  const bench = await jobsBench();
  const detach = `const { pid } = require("child_process").spawn("sleep", ["600"], { detached: true, stdio: "ignore" }); console.log(String(pid)); process.exit()`;
  const script = `cat > /dev/null
echo $$ $('${process.execPath}' -e '${detach}') >> pids
echo '${JSON.stringify({ type: 'assistant', message })}'
exec sleep 600`;
  const { kill, alive, pids } = await startElsewhere(bench, {}, script);
  const [leader, left] = await Promise.all(pids().map(identifyProcess));
  onTestFinished(() => endProcessGroup(left));
  const copy = path.join(bench.project.copiesFolder, 'reading.died');
  mkdirSync(copy, { recursive: true });
  await kill();
  process.kill(leader.pid, 'SIGKILL');
  await expect.poll(alive, { timeout: 60_000 }).toEqual([false, true]);

  await bench.jobs.recover();

  expect([...(await alive()), existsSync(copy)]).toEqual([false, false, false]);
});
