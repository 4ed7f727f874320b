import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { hintAtLeftBackup } from '@/server/backups/left-behind';
import { openProjectLedger, visitProjectLedger } from '@/server/project-ledger';
import { tempFolder } from '@/server/testing/folders';
import { testLedger } from '@/server/testing/ledger';
import { writeSettings } from '@/server/testing/settings';
import { knownLedgers, noteLocation } from './known-ledgers';
import { findProject } from './locate';
import { locationFileIn, tagFileIn } from './locations';
import { whereNow } from './moves';
import { projectAt } from './project';
import { readSettings } from './settings';

async function seen(folder: string) {
  const project = projectAt(folder);
  await noteLocation(project);
  return project;
}

async function shop() {
  const home = tempFolder({ 'repo/shop/.decision-ledger/.gitignore': '*', 'repo/api/a': '' });
  const at = (name: string) => path.join(home, name);
  const project = await seen(at('repo/shop'));
  mkdirSync(path.join(project.trustFolder, 'backups'));
  return { at, project, trustFolder: project.trustFolder };
}

test('a renamed project keeps its trust folder, also if its ledger goes before it is seen', async () => {
  const { at, trustFolder } = await shop();
  renameSync(at('repo/shop'), at('store'));
  rmSync(at('store/.decision-ledger'), { recursive: true });

  const moved = await findProject(at('store'));
  expect(moved).toMatchObject({ root: at('store'), trustFolder });
  expect(knownLedgers(moved).map(({ root }) => root)).not.toContain(at('repo/shop'));

  mkdirSync(at('repo/shop'));
  expect(await findProject(at('repo/shop'))).toBeNull();
  expect((await seen(at('repo/shop'))).trustFolder).not.toBe(trustFolder);
  expect(projectAt(at('store')).trustFolder).toBe(trustFolder);
});

test('a copy gets no trust, even if it is seen before its renamed original', async () => {
  const { at, trustFolder } = await shop();
  cpSync(at('repo/shop'), at('copy'), { recursive: true });
  expect(projectAt(at('copy')).trustFolder).not.toBe(trustFolder);

  renameSync(at('repo/shop'), at('store'));
  expect((await seen(at('copy'))).trustFolder).not.toBe(trustFolder);
  expect((await seen(at('store'))).trustFolder).toBe(trustFolder);
});

test.each([
  ['an empty folder', (at) => mkdirSync(at('repo/shop'))],
  ['a copy', (at) => cpSync(at('repo/store'), at('repo/shop'), { recursive: true })],
])('%s at the old path gets nothing, even if it is seen first', async (_what, make) => {
  const { at, project, trustFolder } = await shop();
  renameSync(at('repo/shop'), at('repo/store'));
  make(at);

  // As by a process that was started before the move.
  await noteLocation(project);
  await expect(visitProjectLedger(project, expect.unreachable)).rejects.toThrow('has left');
  const other = (await seen(at('repo/shop'))).trustFolder;
  expect(other).not.toBe(trustFolder);
  expect((await seen(at('repo/store'))).trustFolder).toBe(trustFolder);
  expect(projectAt(at('repo/shop')).trustFolder).toBe(other);
});

test('a project that is put back from a copy of the disk keeps its own', async () => {
  const { at, trustFolder } = await shop();
  cpSync(at('repo/shop'), at('saved'), { recursive: true });
  rmSync(at('repo/shop'), { recursive: true });
  renameSync(at('saved'), at('repo/shop'));

  expect((await seen(at('repo/shop'))).trustFolder).toBe(trustFolder);
});

async function usedShop() {
  const home = tempFolder({ 'shop/a': '' });
  const at = (name: string) => path.join(home, name);
  const project = projectAt(at('shop'));
  const ledger = await testLedger({}, project);
  await ledger.person.problems.create({ title: 'One' });
  await ledger.close();
  await (await openProjectLedger(project, { onBackupError: expect.unreachable })).close();
  return { at, project, trustFolder: project.trustFolder };
}

test('a new folder where one was removed gets no trust, and is shown the way to the ledger', async () => {
  const { at, trustFolder } = await usedShop();
  rmSync(at('shop'), { recursive: true });
  mkdirSync(at('shop'));

  expect(projectAt(at('shop')).trustFolder).not.toBe(trustFolder);
  expect(hintAtLeftBackup(projectAt(at('shop')))).toContain(path.join(trustFolder, 'backups'));
});

async function shopOfEarlierRelease() {
  const used = await usedShop();
  const { name, root, ledgerFile, ledgerFolder, trustFolder } = used.project;
  writeFileSync(locationFileIn(trustFolder), JSON.stringify({ name, root, ledgerFile }));
  rmSync(tagFileIn(ledgerFolder));
  // The times of files are as coarse as the kernel's tick.
  await sleep(20);
  return used;
}

test('a project of an earlier release is known after a move, and neither its copy nor its path is', async () => {
  const { at, trustFolder } = await shopOfEarlierRelease();
  cpSync(at('shop'), at('copy'), { recursive: true });
  expect(projectAt(at('copy')).trustFolder).not.toBe(trustFolder);
  renameSync(at('shop'), at('store'));
  mkdirSync(at('shop'));

  for (const name of ['copy', 'shop'])
    expect((await seen(at(name))).trustFolder).not.toBe(trustFolder);
  expect(await findProject(at('store'))).toMatchObject({ trustFolder, moves: [{}] });
  rmSync(at('store/.decision-ledger'), { recursive: true });
  expect(await findProject(at('store'))).toMatchObject({ trustFolder });
});

test('a project of an earlier release that has lost its ledger keeps its backups', async () => {
  const { at, project, trustFolder } = await shopOfEarlierRelease();
  rmSync(project.ledgerFolder, { recursive: true });
  expect(await findProject(at('shop'))).toMatchObject({ trustFolder });
});

test('a project that is moved to where another was keeps its own', async () => {
  const { at, trustFolder } = await shop();
  await seen(at('repo/api'));
  rmSync(at('repo/api'), { recursive: true });
  renameSync(at('repo/shop'), at('repo/api'));

  expect((await seen(at('repo/api'))).trustFolder).toBe(trustFolder);
  expect(projectAt(at('repo/api')).trustFolder).toBe(trustFolder);
});

const OTHER_DISK = '/dev/shm';
const hasOtherDisk = existsSync(OTHER_DISK) && statSync(OTHER_DISK).dev !== statSync(tmpdir()).dev;

test.runIf(hasOtherDisk)('on another disk it is a copy until the original has gone', async () => {
  const { at, trustFolder } = await shop();
  const there = mkdtempSync(path.join(OTHER_DISK, 'dlg-test-'));
  onTestFinished(() => rmSync(there, { recursive: true }));

  cpSync(at('repo/shop'), there, { recursive: true });
  expect(projectAt(there).trustFolder).not.toBe(trustFolder);
  rmSync(at('repo/shop'), { recursive: true });
  mkdirSync(at('repo/shop'));
  expect(projectAt(there).trustFolder).toBe(trustFolder);
});

test.each([
  ['repo/shop/src', 'repo/shop', 'store', 'store', 'store/src'],
  ['repo/api', 'repo/shop', 'store', 'store', 'repo/api'],
  ['repo/api', 'repo', 'mono', 'mono/shop', 'mono/api'],
])('the working directory %s, when %s becomes %s', async (workdir, from, to, root, expected) => {
  const { at, project } = await shop();
  writeSettings(project, 'project', { workdir: at(workdir), codex_plain_folder: at(workdir) });
  renameSync(at(from), at(to));

  expect(readSettings(await findProject(at(root)))).toMatchObject({
    workdir: at(expected),
    codex_plain_folder: at(expected),
  });
});

test('a path follows only the moves that came after it was written down', () => {
  const moves = [
    { from: '/a', to: '/b', noticedAt: 10 },
    { from: '/b', to: '/b/app', noticedAt: 20 },
  ];
  expect(whereNow(moves, '/a/src', 5)).toBe('/b/app/src');
  expect(whereNow(moves, '/a/src', 15)).toBe('/a/src');
  expect(whereNow(moves, '/ab', 5)).toBe('/ab');
});

test('a path typed in another case names the same project', async () => {
  const { at, project, trustFolder } = await shop();
  // As on macOS: both spellings open, and only the native call tells which is the disk's.
  mkdirSync(at('repo/SHOP'), { recursive: true });
  const { native } = realpathSync;
  const spy = vi.spyOn(realpathSync, 'native');
  spy.mockImplementation((file) => native(String(file).replace(/SHOP$/, 'shop')));
  onTestFinished(() => spy.mockRestore());

  expect(await findProject(at('repo/SHOP'))).toMatchObject({ root: project.root, trustFolder });
  expect(projectAt(at('repo/SHOP')).trustFolder).toBe(trustFolder);
});

test('a trust folder that was named for another case of the path is still found', async () => {
  const { at, trustFolder } = await shop();
  renameSync(at('repo/shop'), at('repo/Shop'));
  if (!existsSync(at('repo/shop'))) symlinkSync('Shop', at('repo/shop'));

  for (const typed of ['repo/shop', 'repo/Shop']) {
    expect(await findProject(at(typed))).toMatchObject({ root: at('repo/Shop'), trustFolder });
  }
});
