import { expect, test } from 'vitest';
import { Connection } from './connection';
import { withLargeCache } from './page-cache';
import { Database } from './sqlite/database';

test('the cache is large only during the work, each time, and even if that fails', async () => {
  const database = new Database(':memory:');
  const connection = new Connection(database);
  const size = () => -database.pragma('cache_size');
  const usual = size();

  for (let time = 0; time < 2; time++) {
    expect(await withLargeCache(connection, async () => size())).toBeGreaterThan(usual);
    expect(size()).toBe(usual);
  }
  await expect(withLargeCache(connection, () => Promise.reject(new Error('no')))).rejects.toThrow();
  expect(size()).toBe(usual);
});
