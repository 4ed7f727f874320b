import { copyFileSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { visitProjectLedger } from '@/server/project-ledger';
import { Database } from '@/server/store/sqlite/database';
import { tipOf } from '@/server/store/tips';
import { bareRemote, cloneOf, syncAll } from '@/server/testing/clones';
import { tempFolder, tempProject } from '@/server/testing/folders';
import { testLedger } from '@/server/testing/ledger';
import { queryFile } from '@/server/testing/tables';
import { filesHolding } from '@/server/testing/traces';
import { transfer } from '@/server/testing/transfer';
import { verifyLedger } from '@/server/verify/verify';
import { listBackups, spareFileOf } from './catalogue';
import { backupFromBeforeCut } from './cut';
import { restartHead } from './head-keeper';
import { restoreBackup } from './replace';
import { newestSoundBackup } from './soundness';
import { keepSpare } from './spare-keeper';
import { takeBackup } from './take';
import { redactedTextsIn } from './unredacted';

function fail(error) {
  throw error;
}

async function keptLedger(project = tempProject()) {
  const ledger = await testLedger({}, project);
  const stop = keepSpare(project, ledger.store, fail);
  onTestFinished(stop);
  return { ...ledger, close: () => ledger.close().finally(stop) };
}

async function write(project, ...titles) {
  const ledger = await keptLedger(project);
  for (const title of titles) await ledger.person.problems.create({ title });
  await ledger.close();
}

async function loseAndRestore(project, choose = newestSoundBackup) {
  rmSync(project.ledgerFolder, { recursive: true });
  await restoreBackup(project, choose(project).file);
  return reopened(project);
}

async function reopened(project) {
  const ledger = await keptLedger(project);
  expect((await verifyLedger(ledger)).fault).toBeNull();
  const problems = await ledger.store.read((db) =>
    db.problem.findMany({ orderBy: { number: 'asc' } }),
  );
  await ledger.close();
  return problems.map(({ number, title }) => `${number} ${title}`);
}

function run(file, sql) {
  new Database(file).exec(sql).close();
}

test('a write is in the spare log by the time that it is acknowledged', async () => {
  const { person, project } = await keptLedger();
  await person.problems.create({ title: 'One' });
  expect(tipOf(spareFileOf(project))).toEqual({ seq: 1, chain: tipOf(project.ledgerFile).chain });
});

test('what came after the last backup comes back, beside the local rows of that backup', async () => {
  const project = tempProject();
  await write(project, 'One');
  run(
    project.ledgerFile,
    "INSERT INTO QueuePause (runUid, since, reason) VALUES ('r', 'then', 'Out of credit')",
  );
  await takeBackup(project, 'manual');
  await write(project, 'Two', 'Three');

  expect(await loseAndRestore(project)).toEqual(['1 One', '2 Two', '3 Three']);
  const { store, close } = await keptLedger(project);
  expect(await store.read((db) => db.queuePause.count())).toBe(1);
  await close();

  await write(project, 'Four');
  expect(await loseAndRestore(project)).toHaveLength(4);
});

test('a write from a sandbox is taken by the next visit, and needs no backup', async () => {
  const project = tempProject();
  const confined = await testLedger({}, project);
  await confined.agent.logs.create({ slug: 'work', scope: 'All of it' });
  await confined.agent.problems.create({ title: 'Confined' });
  await confined.close();

  await (await visitProjectLedger(project, fail)).close();

  expect(listBackups(project)).toEqual([]);
  const facts = (file) => new Database(file).prepare('SELECT * FROM LocalFacts').all();
  expect(facts(spareFileOf(project))).toEqual(facts(project.ledgerFile));
  expect(await loseAndRestore(project)).toEqual(['1 Confined']);
});

test('going back in time holds through a later loss, and what was given up is kept', async () => {
  const project = tempProject();
  await write(project, 'One');
  const early = await takeBackup(project, 'manual');
  await write(project, 'Given up');
  await takeBackup(project, 'manual');

  const keptIn = await restoreBackup(project, early.file);
  expect(existsSync(`${keptIn}/spare-log.sqlite`)).toBe(true);
  expect(await loseAndRestore(project)).toEqual(['1 One']);

  await write(project, 'Instead');
  expect(await loseAndRestore(project)).toEqual(['1 One', '2 Instead']);
});

test('a ledger that has lost its end does not take it from the spare log too', async () => {
  const project = tempProject();
  await write(project, 'One');
  const short = await takeBackup(project, 'manual');
  await write(project, 'Cut off');
  await restartHead(project, 'restored');

  copyFileSync(short.file, project.ledgerFile);
  await write(project, 'Written in its place');

  expect(tipOf(spareFileOf(project))).toEqual(tipOf(project.ledgerFile));
  await restoreBackup(project, backupFromBeforeCut(project).file);
  expect(await reopened(project)).toEqual(['1 One', '2 Cut off']);
});

test('a damaged spare log is put aside and made anew', async () => {
  const project = tempProject();
  await write(project, 'One');
  writeFileSync(spareFileOf(project), readFileSync(spareFileOf(project)).fill(0xff));
  await write(project, 'Two');

  expect(listBackups(project)).toHaveLength(1);
  expect(await loseAndRestore(project)).toEqual(['1 One', '2 Two']);
});

test('a text that is damaged in the ledger, and so in its backup, is whole in the spare log', async () => {
  const project = tempProject();
  await write(project, 'One');
  run(project.ledgerFile, "UPDATE Text SET body = 'Onz' WHERE body = 'One'");
  await takeBackup(project, 'manual');

  expect(await loseAndRestore(project)).toEqual(['1 One']);
});

test('a redaction reaches the spare log, which still has everything else', async () => {
  const { person, project, close } = await keptLedger();
  await person.problems.create({ title: 'The key is hunter2hunter2' });
  await takeBackup(project, 'manual');
  await person.logs.create({ slug: 'work', scope: 'All of it' });
  await person.logs.note({ log: 'work', message: 'Seen', process: { cwd: '/hunter2hunter2' } });
  expect(filesHolding(project, 'hunter2').join()).toContain('spare-log');

  await person.redactions.redact({ what: { text: 'hunter2hunter2' } });
  expect(filesHolding(project, 'hunter2')).toEqual([]);

  await person.problems.create({ title: 'Two' });
  await close();
  expect(await loseAndRestore(project)).toEqual(['1 The key is [redacted]', '2 Two']);
  expect(filesHolding(project, 'hunter2')).toEqual([]);
});

test('a declined redaction stays declined, although a backup has every event', async () => {
  const [there, here] = [await testLedger(), await keptLedger()];
  const { project, person } = here;
  await there.person.problems.create({ title: 'The PIN is x4711' });
  await transfer(there, here);
  await there.person.redactions.redact({ what: { text: 'x4711' } });
  await transfer(there, here);
  await takeBackup(project, 'manual');

  const tombstoneIds = (await person.redactions.pending()).map((each) => each.tombstoneId);
  await person.redactions.decline({ tombstoneIds });
  expect(queryFile(spareFileOf(project), 'SELECT * FROM LocalFacts')).toHaveLength(1);
  await here.close();

  expect(await loseAndRestore(project)).toEqual(['1 The PIN is x4711']);
  expect(await (await keptLedger(project)).person.redactions.pendingCount()).toBe(0);
});

test('a restored ledger knows what it has pushed since the last backup', async () => {
  const clone = await cloneOf(bareRemote());
  const { project, person, store } = clone;
  const stop = keepSpare(project, store, fail);
  await person.problems.create({ title: 'One' });
  await takeBackup(project, 'manual');
  await syncAll(clone);
  const status = await person.sync.status();
  await clone.close().finally(stop);

  await loseAndRestore(project);
  expect(await (await keptLedger(project)).person.sync.status()).toEqual(status);
});

test('a backup from elsewhere is known to hold what was redacted since', async () => {
  const { project, person, close } = await keptLedger();
  const saved = `${tempFolder()}/saved.sqlite`;
  await person.problems.create({ title: 'The PIN is x4711' });
  const { file } = await takeBackup(project, 'manual');
  copyFileSync(file, saved);
  await person.redactions.redact({ what: { text: 'x4711' } });
  await close();
  rmSync(project.ledgerFolder, { recursive: true });

  expect([file, saved].map((each) => redactedTextsIn(project, each))).toEqual([0, 1]);
});

test('a write that finds a thread at the spare holds up no read, and is acknowledged once it is kept', async () => {
  const { project, store, person } = await keptLedger();
  const create = () => person.problems.create({ title: 'Cache' });
  await create();

  const thread = new Database(spareFileOf(project)).exec('BEGIN IMMEDIATE');
  let endWork;
  void store.lentTo(new Promise((resolve) => (endWork = resolve)));
  const acknowledged = vi.fn();
  const writing = create().then(acknowledged);
  await expect.poll(() => store.head(), { timeout: 20_000 }).toBe(2);
  expect(acknowledged).not.toHaveBeenCalled();

  thread.close();
  await writing;
  expect(queryFile(spareFileOf(project), 'SELECT seq FROM Event')).toHaveLength(2);
  endWork();
});
