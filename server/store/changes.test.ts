import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, expect, test, vi } from 'vitest';
import { openLedger } from '@/server/ledger';
import { testLedger } from '@/server/testing/ledger';
import { waitForChange, watchHead } from './changes';

afterEach(() => vi.useRealTimers());

/** From here on, nothing is polled unless the test moves the clock. */
const stopPolls = () => vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });

test('a commit of this process wakes a watcher without a poll, and aborting ends it', async () => {
  const { person, ...ledger } = await testLedger();
  stopPolls();
  const stop = new AbortController();
  const heads = watchHead(ledger.store, stop.signal);
  expect((await heads.next()).value).toBe(0);

  const next = heads.next();
  await person.problems.create({ title: 'Which queue?' });
  expect((await next).value).toBeGreaterThan(0);

  stop.abort();
  expect((await heads.next()).done).toBe(true);
  expect(vi.getTimerCount()).toBe(0);
});

test('one poll serves all who wait for another connection, and ends with the last', async () => {
  const { person, ...ledger } = await testLedger();
  const other = await openLedger(ledger.project);
  stopPolls();
  const waits = Array.from({ length: 20 }, () => waitForChange(other.store, 0));
  await other.store.head();
  await person.problems.create({ title: 'Which queue?' });

  const head = vi.spyOn(other.store, 'head');
  vi.advanceTimersToNextTimer();
  await Promise.all(waits);
  expect(head).toHaveBeenCalledTimes(1);
  expect(vi.getTimerCount()).toBe(0);
  await other.close();
});

test('a wait ends for a change that came before it, in time, or when given up', async () => {
  const { person, ...ledger } = await testLedger();
  await person.problems.create({ title: 'Which queue?' });
  stopPolls();
  await waitForChange(ledger.store, 0);

  const head = await ledger.store.head();
  const stop = new AbortController();
  const endless = waitForChange(ledger.store, head, { signal: stop.signal }).then(() => 'ended');
  await waitForChange(ledger.store, head, { timeoutMs: 5 });
  expect(await Promise.race([endless, sleep(20, 'waiting')])).toBe('waiting');

  stop.abort();
  expect(await endless).toBe('ended');
});
