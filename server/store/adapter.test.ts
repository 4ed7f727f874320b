import path from 'node:path';
import { expect, test } from 'vitest';
import { tempFolder } from '@/server/testing/folders';
import { openDatabase } from './adapter';

test('a connection asks macOS to flush the drive’s cache', async () => {
  const file = path.join(tempFolder({ db: '' }), 'db');
  const { database } = await openDatabase(file, 'query_only = OFF');
  expect(database.pragma('fullfsync', { simple: true })).toBe(1n);
  database.close();
});
