import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { isAlive } from '@/server/agents/processes';
import { Database } from '@/server/store/sqlite/database';
import { jobsBench, orderFor, PERSON } from '@/server/testing/jobs';
import { filesHolding } from '@/server/testing/traces';

// Any wait for the lock is then one that an ordinary write gives up.
vi.mock('@/server/store/patience', () => ({ BUSY_TIMEOUT_MS: 0 }));

test('a job outlasts a write that holds the lock past all patience, and loses nothing', async () => {
  const { start, agent, store, jobs, project } = await jobsBench();
  const claude = agent({ answer: 'Paid for' });
  const other = new Database(store.file);
  const answers = [];

  // It is asked between the run's end and the write that records it.
  const findChangedFiles = async () => (other.exec('BEGIN IMMEDIATE'), []);

  const { jobId } = await start(PERSON, {
    kind: 'analyse',
    problems: [],
    async work(job) {
      await job.runAgent(
        orderFor(claude, { findChangedFiles }),
        async (_tx, run) => void answers.push(run.answer),
      );
      other.exec('BEGIN IMMEDIATE');
      await job.store.write(job.origin, async () => void answers.push('The next step'));
    },
  });

  // Once as the run ends, and once as the job goes on.
  for (const recorded of [0, 1]) {
    await expect
      .poll(() => other.inTransaction && answers.length === recorded, { timeout: 60_000 })
      .toBe(true);
    await sleep(300);
    await jobs.recover();
    expect(answers).toHaveLength(recorded);
    // A kill now would leave it.
    await expect
      .poll(() => filesHolding(project, 'Paid for').filter((name) => name.endsWith('.incoming')), {
        timeout: 60_000,
      })
      .toHaveLength(1 - recorded);
    other.exec('ROLLBACK');
  }

  expect(await jobs.settled(jobId)).toMatchObject({ error: null });
  expect(answers).toEqual(['Paid for', 'The next step']);

  await jobs.idle();
  other.exec('BEGIN IMMEDIATE');
  await expect(store.writeLocalRows(async () => undefined)).rejects.toThrow('kept it locked');
  other.close();
});

test('the person stops an agent while the lock is held, and the job ends as cancelled', async () => {
  const { run, agent, store, jobs } = await jobsBench();
  const jobId = await run(agent({ hang: true }));
  const spawned = () =>
    store.readRows((db) => db.liveProcess.findFirst({ where: { jobUid: jobId } }));
  await expect.poll(async () => (await spawned())?.pid, { timeout: 60_000 }).toBeGreaterThan(0);
  const process = await spawned();

  const other = new Database(store.file).exec('BEGIN IMMEDIATE');
  const cancelling = jobs.cancel(PERSON, jobId);
  await expect.poll(() => isAlive(process), { timeout: 60_000 }).toBe(false);
  other.exec('ROLLBACK').close();

  await cancelling;
  expect(await jobs.settled(jobId)).toMatchObject({ state: 'cancelled' });
});
