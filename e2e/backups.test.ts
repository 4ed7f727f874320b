import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { Database } from '@/server/store/sqlite/database';
import type { Sandbox } from './support/sandbox';
import type { TestServer } from './support/server';
import { expect, test } from './support/product-test';

async function addProblem(server: TestServer, title: string) {
  await server.person.problems.create.mutate({ title });
}

function eventsIn(file: string) {
  const db = new Database(file, { fileMustExist: true });
  const ids = db.prepare('SELECT id FROM Event ORDER BY seq').pluck().all();
  db.close();
  return ids;
}

/** Leaves a stopped server and a backed-up ledger. Returns the ledger's events. */
async function withHistory(sandbox: Sandbox, server: TestServer) {
  await addProblem(server, 'Which queue?');
  await server.stop();
  return eventsIn(sandbox.project.ledgerFile);
}

function keptFolder(stdout: string) {
  return /kept in (.+)$/m.exec(stdout)[1];
}

const losses: Record<string, (sandbox: Sandbox) => void> = {
  missing: (sandbox) => sandbox.git('clean', '-fdx'),
  empty: (sandbox) => writeFileSync(sandbox.project.ledgerFile, ''),
  damaged: ({ project }) =>
    writeFileSync(project.ledgerFile, readFileSync(project.ledgerFile).fill(0xff, 8192)),
};

for (const [fault, lose] of Object.entries(losses)) {
  test(`a ledger that is ${fault} stops the start, which shows how to restore it`, async ({
    sandbox,
    server,
  }) => {
    const events = await withHistory(sandbox, server);
    lose(sandbox);

    expect((await sandbox.dlg('init')).exitCode).toBe(1);
    expect((await sandbox.dlg('backup')).exitCode).toBe(1);

    const cwd = path.join(sandbox.root, 'src');
    mkdirSync(cwd);
    const refused = await sandbox.dlgWith({ cwd }, 'serve', '--no-browser', '--port', '0');
    expect(refused.exitCode).toBe(1);
    expect(refused.stderr).toContain(`${sandbox.project.ledgerFile} is ${fault}`);

    const [, command] = /^Restore the backup of .+?: (.+)$/m.exec(refused.stderr);
    expect((await sandbox.paste(command)).exitCode).toBe(0);
    expect(sandbox.git('status', '--porcelain')).toBe('');

    await server.start();
    expect(eventsIn(sandbox.project.ledgerFile)).toEqual(events);
  });
}

test('git clean under a running server loses nothing', async ({ sandbox, server }) => {
  await addProblem(server, 'Which queue?');
  await expect.poll(async () => (await sandbox.dlg('restore', '--list')).stdout).toMatch(/change/);
  await addProblem(server, 'Written since the last backup');
  const events = eventsIn(sandbox.project.ledgerFile);

  sandbox.git('clean', '-fdx');
  expect(await server.ended()).toBe(1);
  expect(server.output).toContain('removed or replaced while it was open');

  await sandbox.dlg('restore');
  expect(eventsIn(sandbox.project.ledgerFile)).toEqual(events);
});

test('git clean with no server loses nothing', async ({ sandbox }) => {
  await sandbox.dlg('init');
  for (const title of ['One', 'Two', 'Three', 'Four']) await sandbox.dlg('new', title);
  const events = eventsIn(sandbox.project.ledgerFile);

  sandbox.git('clean', '-fdx');
  expect((await sandbox.dlg('restore')).stdout).toContain('(4 events)');
  expect(eventsIn(sandbox.project.ledgerFile)).toEqual(events);
  expect((await sandbox.dlg('problems')).stdout).toContain('Four');
});

test('git clean after the server was killed loses nothing', async ({ sandbox, server }) => {
  for (const title of ['One', 'Two']) await addProblem(server, title);
  await server.kill();

  sandbox.git('clean', '-fdx');
  await sandbox.dlg('restore');
  expect(eventsIn(sandbox.project.ledgerFile)).toHaveLength(2);
});

test('a backup with a damaged text is marked and passed over', async ({ sandbox, server }) => {
  await withHistory(sandbox, server);
  const newest = (await sandbox.dlg('backup')).stdout;
  new Database(newest).exec("UPDATE Text SET body = 'Whixh queue?' WHERE name = 'title'").close();
  sandbox.git('clean', '-fdx');

  const marked = RegExp(`${path.basename(newest)} +does not verify.*"title" that was edited`);
  expect((await sandbox.dlg('restore', '--list')).stdout).toMatch(marked);
  expect((await sandbox.dlg('restore')).stderr).toMatch(marked);
  expect((await sandbox.dlg('verify')).exitCode).toBe(0);
});

test('a backup is taken beside the server, and only the person can go back to it', async ({
  sandbox,
  server,
}) => {
  await addProblem(server, 'Which queue?');
  expect((await sandbox.dlg('backup', '--out', '../copy.sqlite')).exitCode).toBe(0);
  const earlier = eventsIn(sandbox.project.ledgerFile);

  await addProblem(server, 'Which cache?');
  const later = eventsIn(sandbox.project.ledgerFile);
  expect((await sandbox.dlg('backup', '--out', '../copy.sqlite')).stderr).toContain('exists');

  const restore = (DLG_KEY: string) =>
    sandbox.dlgWith({ env: { DLG_KEY } }, 'restore', '../copy.sqlite', '--yes');
  expect((await restore(server.key)).stderr).toContain('is in use');

  await server.kill();
  expect((await restore('')).stderr).toContain('Only the person');

  const restored = await restore(server.key);
  expect(eventsIn(sandbox.project.ledgerFile)).toEqual(earlier);
  expect(eventsIn(path.join(keptFolder(restored.stdout), 'ledger.sqlite'))).toEqual(later);
});

test('a damaged backup is named, refused and passed over', async ({ sandbox, server }) => {
  const events = await withHistory(sandbox, server);
  const newest = (await sandbox.dlg('backup')).stdout;
  writeFileSync(newest, readFileSync(newest).subarray(0, 10_000));
  sandbox.git('clean', '-fdx');

  const name = path.basename(newest);
  expect((await sandbox.dlg('restore', '--list')).stdout).toMatch(RegExp(`${name} +is damaged`));
  expect((await sandbox.dlg('restore', name)).stderr).toContain('is damaged');
  expect(existsSync(sandbox.project.ledgerFile)).toBe(false);

  await sandbox.dlg('restore');
  expect(eventsIn(sandbox.project.ledgerFile)).toEqual(events);
});

test('starting afresh keeps the old backups, and never replaces an intact ledger', async ({
  sandbox,
  server,
}) => {
  const events = await withHistory(sandbox, server);
  expect((await sandbox.dlg('init', '--fresh')).stderr).toContain('is intact');

  sandbox.git('clean', '-fdx');
  const kept = keptFolder((await sandbox.dlg('init', '--fresh')).stdout);
  expect(eventsIn(path.join(kept, readdirSync(kept).sort().at(-1)))).toEqual(events);

  await server.start();
  expect(eventsIn(sandbox.project.ledgerFile)).toEqual([]);
});

function enlarge({ project }: Sandbox) {
  const db = new Database(project.ledgerFile);
  db.exec(`
    CREATE TABLE Padding AS
    WITH RECURSIVE each(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM each WHERE n < 3000)
    SELECT zeroblob(3000) FROM each`);
  db.close();
}

test('damage deep in a large ledger stops the server, which shows how to restore it', async ({
  sandbox,
  server,
}) => {
  await withHistory(sandbox, server);
  enlarge(sandbox);
  const { ledgerFile } = sandbox.project;
  writeFileSync(ledgerFile, readFileSync(ledgerFile).fill(0xff, 6_000_000, 6_100_000));

  const stopped = await sandbox.dlg('serve', '--no-browser', '--port', '0');
  expect(stopped.exitCode).toBe(1);
  expect(stopped.stderr).toContain(`${ledgerFile} is damaged`);
  expect(stopped.stderr).toContain('Restore the backup of');
});

test('with no server, a write to a large ledger leaves its backup running', async ({ sandbox }) => {
  await sandbox.dlg('init');
  enlarge(sandbox);
  await sandbox.dlg('new', 'Which queue?');

  await expect.poll(async () => (await sandbox.dlg('restore', '--list')).stdout).toMatch(/-change/);
  expect((await sandbox.dlg('backup', '--if-due')).stdout).toBe('No backup is due.');
});
