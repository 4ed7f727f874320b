import { accessSync, statfsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { TRPCError } from '@trpc/server';
import { expect, test, vi } from 'vitest';
import { explanationOf, messageOf } from '@/server/errors';
import { tempFolder } from '@/server/testing/folders';
import { testLedger } from '@/server/testing/ledger';
import { ledgerErrorOf } from '@/server/trpc/errors';
import { Database } from './sqlite/database';
import { SqliteError } from './sqlite/error';
import { explainStorageError } from './storage-errors';

// The real disks are in `npm run stress`, which may not be permitted to mount them.
vi.mock('node:fs', async (original) => {
  const fs = await original<typeof import('node:fs')>();
  return { ...fs, accessSync: vi.fn(fs.accessSync), statfsSync: vi.fn(fs.statfsSync) };
});

const systemError = (code) => Object.assign(new Error(`${code}: refused, open '/x'`), { code });
const cannotOpen = new SqliteError('unable to open database file', 'SQLITE_CANTOPEN');
const ioError = new SqliteError('disk I/O error', 'SQLITE_IOERR');
const explain = (error) => messageOf(explainStorageError(error, path.join(tempFolder(), 'ledger')));

test.each([
  ['EROFS', 'the disk is read-only'],
  ['EACCES', 'permission is denied'],
])('a ledger that cannot be opened because of %s says so', (code, cause) => {
  vi.mocked(accessSync).mockImplementationOnce(() => {
    throw systemError(code);
  });
  expect(explain(cannotOpen)).toContain(`could not be used: ${cause}.`);
});

test('an I/O error is put down to a full disk only if the disk is full', () => {
  expect(explain(ioError)).toContain('the disk reported an error');

  vi.mocked(statfsSync).mockReturnValueOnce({ bavail: 0, bsize: 4096 });
  expect(explain(ioError)).toContain('the disk is full');
});

test("any file's disk fault reaches a face with its cause and fix, and a bug does not", async () => {
  const full = new TRPCError({ code: 'INTERNAL_SERVER_ERROR', cause: systemError('ENOSPC') });
  expect(ledgerErrorOf(full)).toMatchObject({
    code: 'storage_failed',
    message: "A file could not be used: the disk is full (ENOSPC: refused, open '/x').",
    fix: 'Free some space and try again.',
  });

  const missing = await writeFile(path.join(tempFolder(), 'no', 'file'), '').catch(
    (error) => error,
  );
  expect([missing, new TypeError('a bug'), null].map(explanationOf)).toEqual([null, null, null]);
});

test('a text where a number belongs is damage', async () => {
  const { person, project, store } = await testLedger();
  await person.problems.create({ title: 'Emails' });
  new Database(project.ledgerFile).exec("UPDATE Head SET depth = 'deep'").close();

  await expect(store.read((db) => db.head.findMany())).rejects.toThrow('it is damaged');
});
