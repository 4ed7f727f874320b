import fc from 'fast-check';
import { expect, test } from 'vitest';
import { verifyLedger } from '@/server/verify/verify';
import { expectAnyArrivalToFoldAlike } from '@/server/testing/arrivals';
import { testLedger } from '@/server/testing/ledger';
import { transfer } from '@/server/testing/transfer';

async function exchange(a, b) {
  await transfer(a, b);
  await transfer(b, a);
}

const messages = ({ entries }) => entries.map(({ message }) => message).toSorted();

test('two clones that create one slug and write at once fold to one log, and lose nothing', async () => {
  const [a, b] = [await testLedger(), await testLedger()];
  const [here, there] = [a.agent.logs, b.agent.logs];
  await here.create({ slug: 'fleet', scope: 'A', fields: { status: ['open'] } });
  await there.create({ slug: 'fleet', scope: 'B', fields: { status: ['done'] } });
  const { id: shared } = await here.note({ message: 'shared' });
  await exchange(a, b);

  for (const [logs, name] of [
    [here, 'here'],
    [there, 'there'],
  ]) {
    await logs.note({ message: 'retried', idempotencyKey: 'same' });
    await logs.note({ message: `${name} clash`, idempotencyKey: 'clash' });
    await logs.rollUp({ ids: [shared], message: `${name} roll-up` });
    await logs.close({ ending: name === 'here' ? 'shipped' : 'abandoned', message: `${name} end` });
  }
  await exchange(a, b);

  const [state, tail] = [await here.show({}), await here.tail({})];
  expect({ ...(await there.show({})), cursor: state.cursor }).toEqual(state);
  expect(await there.tail({})).toEqual(tail);
  expect(state.entries).toBe(11);
  expect(state.vocabulary[0].values.toSorted()).toEqual(['done', 'open']);
  expect(messages(tail).join()).toBe(
    'A,B,here clash,here end,here roll-up,retried,there clash,there end,there roll-up',
  );
  for (const { id } of tail.entries.filter(({ type }) => type === 'rollup')) {
    expect(messages(await here.tail({ inside: id }))).toEqual(['shared']);
  }
});

test('a cursor reads what a merge puts before it, and a repeated write only once', async () => {
  const [a, b] = [await testLedger(), await testLedger()];
  const [here, there] = [a.agent.logs, b.agent.logs];
  await here.create({ slug: 'fleet', scope: 'Work' });
  await transfer(a, b);

  await there.note({ message: 'early' });
  await there.note({ message: 'retried', idempotencyKey: 'k' });
  for (const message of ['one', 'two', 'three']) await here.note({ message });
  const { id: cursor } = await here.note({ message: 'retried', idempotencyKey: 'k' });
  await transfer(b, a);

  const arrived = await here.since({ cursor });
  expect(messages(arrived)).toEqual(['early']);
  expect((await here.show({})).cursor).toBe(arrived.cursor);
  expect(messages(await here.since({ cursor: arrived.cursor }))).toEqual([]);
});

const WRITES = {
  set: (logs, n) => logs.set({ key: `task-${n % 2}`, values: { [`f${n % 3}`]: `${n}` } }),
  rename: (logs, n) => logs.set({ key: `task-${n % 2}`, title: `${n}` }),
  retry: (logs) => logs.set({ key: 'task-0', values: { f0: 'again' }, idempotencyKey: 'k' }),
  note: (logs, n) => logs.note({ message: `${n}` }),
  allow: (logs, n, step) => logs.allowValue({ field: 'status', value: `v${step}` }),
  async rollUp(logs, n) {
    const { entries } = await logs.tail({});
    await logs.rollUp({ ids: [entries[n % entries.length].id], message: `${n}` });
  },
};

async function clonesOfOneLog() {
  const clones = [await testLedger(), await testLedger()];
  const fields = { status: ['open'], f2: [], f1: [], f0: [] };
  await clones[0].agent.logs.create({ slug: 'fleet', scope: 'Work', fields });
  await exchange(...clones);
  return clones;
}

test('each kind of write, made in both clones at once, folds alike however it arrives', async () => {
  const clones = await clonesOfOneLog();
  for (const [side, { agent }] of clones.entries()) {
    const writes = side === 0 ? Object.values(WRITES) : Object.values(WRITES).toReversed();
    for (const [step, write] of writes.entries()) await write(agent.logs, side * 6, step);
  }
  await exchange(...clones);

  await expectAnyArrivalToFoldAlike(clones[0], { seed: 4, numRuns: 200 });
});

test('arrivals among the last entries leave the rows that a whole refold would', async () => {
  const action = fc.constantFrom(...Object.keys(WRITES), 'set', 'set', 'receive', 'receive');
  const steps = fc.array(fc.tuple(fc.nat(1), action, fc.nat(99)), { minLength: 40, maxLength: 40 });

  const property = fc.asyncProperty(steps, async (taken) => {
    const clones = await clonesOfOneLog();

    for (const [step, [side, name, n]] of taken.entries()) {
      if (name in WRITES) {
        await WRITES[name](clones[side].agent.logs, n, step);
      } else {
        await transfer(clones[1 - side], clones[side]);
        expect((await verifyLedger(clones[side])).fault).toBeNull();
      }
    }
  });
  await fc.assert(property, { seed: 4, numRuns: 2, endOnFailure: true });
});

test('a merge folds only the end of a log that both clones wrote to', async () => {
  const [a, b] = [await testLedger(), await testLedger()];
  await a.agent.logs.create({ slug: 'fleet', scope: 'Work' });
  await transfer(a, b);
  for (const { agent } of [a, b]) await agent.logs.note({ message: 'Meanwhile' });
  await b.agent.logs.close({ ending: 'abandoned' });
  await a.agent.logs.allowValue({ field: 'status', value: 'parked' });
  await a.agent.logs.close({ ending: 'shipped' });

  // A refold of the whole log would put this right.
  await a.store.writeLocal((db) => db.workLog.updateMany({ data: { scope: 'Untouched' } }));
  await transfer(b, a);
  expect(await a.agent.logs.show({})).toMatchObject({
    scope: 'Untouched',
    entries: 6,
    ending: 'abandoned',
  });
});
