import { expect, test } from 'vitest';
import { jobsBench, KEYLESS, PERSON } from '@/server/testing/jobs';
import { createCallerFactory, router } from '../procedures';
import { jobsRouter } from './jobs';
import { usageRouter } from './usage';

async function api() {
  const bench = await jobsBench();
  const call = createCallerFactory(router({ jobs: jobsRouter, usage: usageRouter }));
  const ledger = { ...bench, close: () => bench.jobs.close() };
  return {
    bench,
    person: call({ ledger, origin: PERSON }),
    anyone: call({ ledger, origin: KEYLESS }),
  };
}

test('anyone can follow jobs and usage, with problems named by number', async () => {
  const { bench, anyone } = await api();
  const [first, second] = [await bench.problem('First'), await bench.problem('Second')];
  const done = await bench.run(bench.agent({ answer: 'Yes.' }), { problems: [first] });
  expect(await anyone.jobs.wait({ jobId: ` ${done.toUpperCase()}\n` })).toMatchObject({
    state: 'done',
  });
  const active = await bench.run(bench.agent({ hang: true }), { problems: [second] });
  await bench.until(active, { state: 'running' });
  const listed = async (filter?) => (await anyone.jobs.list(filter)).map((job) => job.id);

  expect(await listed()).toEqual([active, done]);
  expect(await listed({ limit: 1 })).toEqual([active]);
  expect(await listed({ problemId: 1 })).toEqual([done]);
  expect(await listed({ active: true })).toEqual([active]);
  expect(await listed({ active: false })).toEqual([done]);
  expect((await anyone.jobs.get({ jobId: active })).problems).toEqual([{ id: 2, title: 'Second' }]);
  expect(await anyone.jobs.queue()).toMatchObject({ paused: null, running: 1, limit: 4 });
  expect((await anyone.usage.summary()).total).toMatchObject({ runs: 2, costUsd: 0.01 });
  expect((await anyone.usage.summary({ problemId: 2 })).total).toMatchObject({
    runs: 1,
    costUsd: null,
  });
});

test('the queue and the person’s jobs obey only the person', async () => {
  const { bench, anyone, person } = await api();
  await bench.jobs.settled(await bench.run(bench.agent({ fail: 'rateLimited' })));
  const forbidden = { code: 'FORBIDDEN' };

  await expect(anyone.jobs.resumeQueue()).rejects.toMatchObject(forbidden);
  await person.jobs.resumeQueue();
  expect((await anyone.jobs.queue()).paused).toBeNull();

  const jobId = await bench.run(bench.agent({ hang: true }));
  await expect(anyone.jobs.cancel({ jobId })).rejects.toMatchObject(forbidden);
  await expect(anyone.jobs.cancelAll()).rejects.toMatchObject(forbidden);
  expect(await person.jobs.cancelAll()).toEqual({ jobIds: [jobId] });
});

test('an unknown or malformed id is named', async () => {
  const { anyone } = await api();

  await expect(anyone.jobs.wait({ jobId: 'abcdefabcdef' })).rejects.toThrow('no job abcdefabcdef');
  await expect(anyone.jobs.get({ jobId: '12' })).rejects.toThrow('12 hexadecimal digits');
  await expect(anyone.usage.summary({ problemId: 9 })).rejects.toThrow('no problem #9');
});
