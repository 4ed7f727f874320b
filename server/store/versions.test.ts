import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { earlierVersion } from '@/machines/versions';
import { tempFolder } from '@/server/testing/folders';
import { queryFile } from '@/server/testing/tables';
import { defineEvent } from './event';
import { dataOf, toLoggedEvent } from './log';
import { on, withoutRows } from './projection';
import { textRedacted } from './redaction';
import { scanEventsAfter } from './scan';
import { Store } from './store';

const origin = { actor: 'agent', authority: 'agent', channel: 'api' };

const SHAPES = [
  z.object({ minutes: z.int() }),
  z.object({ seconds: z.int() }),
  z.object({ seconds: z.int(), repeats: z.boolean() }),
];
const EARLIER = [
  earlierVersion(SHAPES[0], ({ minutes }) => ({ seconds: minutes * 60 })),
  earlierVersion(SHAPES[1], (data) => ({ ...data, repeats: false })),
];
const WRITTEN = [{ minutes: 2 }, { seconds: 5 }, { seconds: 7, repeats: true }];
const PRESENT = [
  { seconds: 120, repeats: false },
  { seconds: 5, repeats: false },
  { seconds: 7, repeats: true },
];

/** A ledger as opened by the release in which the event had reached this version. */
async function release(version, file = path.join(tempFolder(), 'ledger.sqlite')) {
  const alarmSet = defineEvent('alarm.set', SHAPES[version - 1], [], EARLIER.slice(0, version - 1));
  const projected = [];
  const projectors = [on(alarmSet, async (_, { data }) => projected.push(data))];
  const projection = { ...withoutRows('log', [alarmSet]), projectors };

  const store = await Store.open(file, tempFolder(), [projection]);
  onTestFinished(() => store.close());
  return { store, file, alarmSet, projected };
}

/** A file to which each of the three releases has added one event. */
async function mixedLedger() {
  const file = path.join(tempFolder(), 'ledger.sqlite');
  for (const [index, data] of WRITTEN.entries()) {
    const { store, alarmSet } = await release(index + 1, file);
    await store.write(origin, (tx) => tx.append(alarmSet, { stream: 'log:a', data }));
  }
  return file;
}

const rowsIn = (file) => queryFile(file, 'SELECT * FROM Event ORDER BY seq');
const exported = (file) => [...scanEventsAfter(file, 0)].map(({ portable }) => portable);
const merge = (store, events) =>
  store.write(origin, (tx) =>
    tx.union(events.map((value) => ({ place: 'The event', kind: 'event', value }))),
  );

test('a fold and every reader see the present shape, and the log stays as it was', async () => {
  const { store, file, alarmSet, projected } = await release(3, await mixedLedger());
  const rows = rowsIn(file);
  await store.rebuild();

  expect(projected).toEqual(PRESENT);
  expect(rows.map((row) => toLoggedEvent(row).data)).toEqual(PRESENT);
  expect(rows.map((row) => dataOf(alarmSet, row))).toEqual(PRESENT);
  expect(rows.map(({ version }) => version)).toEqual([1, 2, 3]);
  expect(rowsIn(file)).toEqual(rows);
});

test('an event travels as it was written, so it keeps its id in another copy', async () => {
  const events = exported(await mixedLedger());
  expect(events.map(({ event }) => event.data)).toEqual(WRITTEN);

  const { store, file, projected } = await release(3);
  await merge(store, events);
  expect(projected).toEqual(PRESENT);
  expect(exported(file)).toEqual(events);
});

test('an arrival must fit the shape of its own version', async () => {
  const [first] = exported(await mixedLedger());
  const mislabelled = { ...first, event: { ...first.event, data: PRESENT[0] } };

  await expect(merge((await release(3)).store, [mislabelled])).rejects.toThrow('minutes');
});

test('a release refuses a version that it does not know, and keeps none of the batch', async () => {
  const events = exported(await mixedLedger());
  const { store } = await release(2);

  await expect(merge(store, events)).rejects.toThrow('no event alarm.set of version 3');
  expect(await store.head()).toBe(0);
});

test('tombstones, which are read as written wherever they travel, have one shape', () => {
  expect(textRedacted.version).toBe(1);
});
