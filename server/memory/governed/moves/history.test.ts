import { execSync } from 'node:child_process';
import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { tempFolder, writeFiles } from '@/server/testing/folders';
import { builtDecision, POOL, WATCH } from '@/server/testing/governed';
import { git } from '@/server/testing/sending';
import { governingDecisions } from '../governing';

const HOOK = { quick: true, budgetMs: 60_000 };

const count = async ({ store, project }, file, scope = {}) =>
  (await store.read((db) => governingDecisions(db, project, [file], scope))).length;

/** Puts a git on the path that runs `script` first. Gives the calls since it was last asked. */
function gitThat(script = '') {
  const folder = tempFolder();
  const log = path.join(folder, 'calls');
  const real = String(execSync('command -v git')).trim();
  const text = `#!/bin/sh\necho "$*" >> ${log}\n${script}\nexec ${real} "$@"\n`;
  writeFileSync(path.join(folder, 'git'), text, { mode: 0o755 });
  vi.stubEnv('PATH', `${folder}:${process.env.PATH}`);
  return () => {
    const calls = existsSync(log) ? readFileSync(log, 'utf8') : '';
    rmSync(log, { force: true });
    return calls;
  };
}

afterEach(() => {
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
  vi.useRealTimers();
});

test.for(['--revs-only', 'rev-list', '--name-status', '%x00', '--cached'])(
  'a failure of git at %s is not remembered as no moves',
  async (word) => {
    const ledger = await builtDecision();
    writeFiles(ledger.project.root, { 'src/pool.js': POOL, 'src/watch.js': WATCH });
    if (word === '--cached') git(ledger.project, 'add', '--all');
    else ledger.commit();

    gitThat(`case "$*" in *${word}*) exit 128;; esac`);
    await count(ledger, 'src/watch.js', { quick: true });
    vi.unstubAllEnvs();
    expect(await count(ledger, 'src/watch.js', { quick: true })).toBe(1);
  },
);

test('a hook that runs out of time keeps what it has read, pauses, and goes on', async () => {
  const ledger = await builtDecision();
  git(ledger.project, 'mv', 'src/pool.js', 'src/slots.js');
  for (let n = 0; n < 6; n += 1) ledger.commit();
  const [newest, renaming] = ['HEAD', 'HEAD~5'].map((name) =>
    git(ledger.project, 'rev-parse', name).trim(),
  );

  // The clock stands still, except that one call of git uses up the budget.
  const late = path.join(tempFolder(), 'late');
  let now = Date.now();
  vi.spyOn(Date, 'now').mockImplementation(() => now + (existsSync(late) ? HOOK.budgetMs : 0));
  gitThat(`case "$*" in *--name-status*${renaming}*) : > ${late}; exit 143;; esac`);
  expect(await count(ledger, 'src/slots.js', HOOK)).toBe(0);
  vi.unstubAllEnvs();
  const calls = gitThat();
  expect(await count(ledger, 'src/slots.js', HOOK)).toBe(0);
  expect(calls()).toBe('');

  now += 60_000;
  expect(await count(ledger, 'src/slots.js', HOOK)).toBe(1);
  expect(calls()).not.toContain(newest);
});

test('staging starts no git for a file that is as committed, but does for one that is not', async () => {
  const ledger = await builtDecision();
  const { project } = ledger;
  ledger.commit({ 'lib/other.js': '' });
  renameSync(path.join(project.root, 'src/pool.js'), path.join(project.root, 'src/slots.js'));
  vi.setSystemTime(Date.now() + 60_000);
  await count(ledger, 'lib/other.js', HOOK);
  git(project, 'add', '--all');

  const calls = gitThat();
  expect(await count(ledger, 'lib/other.js', HOOK)).toBe(0);
  expect(await count(ledger, 'lib/other.js')).toBe(0);
  expect(calls()).toBe('');
  expect(await count(ledger, 'src/slots.js', HOOK)).toBe(1);
});

test('a git that hangs is not waited for', async () => {
  const ledger = await builtDecision();
  gitThat(`exec '${process.execPath}' -e 'setTimeout(() => {}, 600000)'`);
  expect(await count(ledger, 'src/pool.js', { quick: true, budgetMs: 50 })).toBe(1);
});
