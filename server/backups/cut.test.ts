import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Database } from '@/server/store/sqlite/database';
import { tempProject } from '@/server/testing/folders';
import { testLedger } from '@/server/testing/ledger';
import { backupFromBeforeCut, warningOfCut } from './cut';
import { restartHead } from './head-keeper';
import { takeBackup } from './take';

async function withProblem(project, title) {
  const ledger = await testLedger({}, project);
  await ledger.person.problems.create({ title });
  await ledger.close();
  return (await takeBackup(project, 'manual')).file;
}

test('a ledger that has lost its end is noticed, and goes back to a backup that has it', async () => {
  const project = tempProject();
  const short = await withProblem(project, 'Kept');
  const whole = await withProblem(project, 'Lost');
  await restartHead(project, 'restored');
  expect([warningOfCut(project), backupFromBeforeCut(project)]).toEqual([undefined, undefined]);

  copyFileSync(short, project.ledgerFile);
  await withProblem(project, 'Written in its place, and backed up');

  expect(warningOfCut(project)).toMatch(/has lost events.*verify/);
  expect(backupFromBeforeCut(project)?.file).toBe(whole);
});

test.each([
  ['stored JSON', "UPDATE Snapshot SET json = '{zq'"],
  ['the schema', 'ALTER TABLE Snapshot RENAME COLUMN json TO zqon'],
])('damage to %s, which SQLite cannot see, is named too', async (_place, sql) => {
  const project = tempProject();
  await withProblem(project, 'Sound');
  new Database(project.ledgerFile).exec(sql).close();

  const { person } = await testLedger({}, project);
  await expect(person.problems.get({ problemId: 1 })).rejects.toThrow('it is damaged');
});

test('damage that a query meets names the command that restores a backup', async () => {
  const project = tempProject();
  await withProblem(project, 'On a damaged page');

  const bytes = readFileSync(project.ledgerFile);
  for (let at = 0; (at = bytes.indexOf('On a damaged page', at)) >= 0;) {
    const page = at - (at % 4096);
    bytes.fill(0xff, page, page + 4096);
  }
  writeFileSync(project.ledgerFile, bytes);

  const { person } = await testLedger({}, project);
  await expect(person.problems.list()).rejects.toMatchObject({
    message: expect.stringContaining('it is damaged'),
    cause: { fix: expect.stringMatching(/latest backup: .* restore$/) },
  });
});
