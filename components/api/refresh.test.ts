import { QueryClient, QueryObserver } from '@tanstack/react-query';
import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { createRefresh } from './refresh';

/** A query on screen whose first read is still under way. */
function watchValue(meta = {}) {
  const server = { value: 'old', reads: 0 };
  const queryClient = new QueryClient();
  const observer = new QueryObserver(queryClient, {
    queryKey: ['value'],
    meta,
    queryFn() {
      server.reads += 1;
      return setImmediate(server.value);
    },
  });
  observer.subscribe(() => {});

  return { server, observer, refresh: createRefresh(queryClient) };
}

test('a write during the first read is not missed', async () => {
  const { server, observer, refresh } = watchValue();

  server.value = 'new';
  await refresh();

  expect(observer.getCurrentResult().data).toBe('new');
});

test('a burst of writes shares one read', async () => {
  const { server, refresh } = watchValue();

  await Promise.all(Array.from({ length: 50 }, refresh));

  expect(server.reads).toBe(2);
});

test('a query that is not live is left alone', async () => {
  const { server, observer, refresh } = watchValue({ live: false });
  await observer.refetch();

  server.value = 'new';
  await refresh();

  expect(observer.getCurrentResult().data).toBe('old');
});
