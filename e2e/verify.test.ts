import { readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { tamper } from './support/cli';
import { expect, test } from './support/product-test';

test('a large ledger, whose log is checked in a second thread, gets the same verdicts', async ({
  sandbox,
}) => {
  await sandbox.dlg('init');
  await sandbox.dlg('new', 'Cache');
  const verdict = async () => JSON.parse((await sandbox.dlg('verify', '--json')).stdout);
  const { checked } = await verdict();

  tamper(sandbox, `CREATE TABLE Ballast AS SELECT zeroblob(20000000); DROP TABLE Ballast`);
  expect(statSync(sandbox.project.ledgerFile).size).toBeGreaterThan(20_000_000);
  expect(await verdict()).toMatchObject({ ok: true, checked, head: { seq: 1 } });

  tamper(sandbox, `UPDATE Problem SET title = 'Forged'`);
  expect(await verdict()).toMatchObject({ fault: { kind: 'projection' } });
  tamper(sandbox, `UPDATE Text SET body = 'Forged' WHERE name = 'title'`);
  expect(await verdict()).toMatchObject({ fault: { kind: 'log' } });
});

test('a cut-off tail stays visible through later writes, until a restore', async ({
  sandbox,
  server,
}) => {
  const keptSeq = () =>
    JSON.parse(readFileSync(path.join(sandbox.project.trustFolder, 'head.json'), 'utf8')).seq;
  const backup = path.join(sandbox.folder, 'backup.sqlite');

  await server.person.problems.create.mutate({ title: 'Cache' });
  await server.person.problems.addNote.mutate({ problemId: 1, body: 'To be cut.' });
  await sandbox.dlg('backup', '--out', backup);
  await expect.poll(keptSeq).toBe(2);
  await server.kill();

  tamper(
    sandbox,
    `DELETE FROM Text WHERE eventId IN (SELECT id FROM Event WHERE seq = 2);
     DELETE FROM Event WHERE seq = 2;
     UPDATE sqlite_sequence SET seq = 1 WHERE name = 'Event'`,
  );
  expect((await sandbox.dlg('verify')).stdout).toContain('The log is cut off. Event 2 is missing.');

  for (const title of ['One', 'Two']) await sandbox.dlg('new', title);
  expect(await sandbox.dlg('verify')).toMatchObject({ exitCode: 1 });
  expect((await sandbox.dlg('rebuild')).stderr).toContain('Nothing was rebuilt');

  await sandbox.dlgWith({ env: { DLG_KEY: server.key } }, 'restore', backup);
  const restored = await sandbox.dlg('verify');
  expect(restored.exitCode).toBe(0);
  expect(restored.stdout).toContain('restored from a backup');
});
