import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from './support/product-test';
import { BUILT_CLI, type Sandbox } from './support/sandbox';

const CAUSE = 'SQLite could not be loaded';
const FIX = 'Install Decision Ledger again';

const COMMANDS = [
  ['init'],
  ['new', 'Another'],
  ['status'],
  ['show', '1'],
  ['search', 'emails'],
  ['verify'],
  ['export'],
  ['backup'],
  ['restore', '--yes'],
  ['serve', '--no-browser', '--port', '0'],
];

/** A copy of the program whose binaries this system cannot load. */
function installBroken(sandbox: Sandbox) {
  const folder = path.join(sandbox.folder, 'installed');
  cpSync(path.dirname(BUILT_CLI), path.join(folder, 'dist'), {
    recursive: true,
    filter: (file) => path.basename(file) !== 'code-cache',
  });
  for (const name of readdirSync(folder, { recursive: true })) {
    if (name.endsWith('.node')) writeFileSync(path.join(folder, name), 'For another system.');
  }
  sandbox.cli = path.join(folder, 'dist', 'dlg.js');
}

test('when SQLite cannot load, each command says so, and none blames the ledger', async ({
  sandbox,
}) => {
  await sandbox.dlg('init');
  await sandbox.dlg('new', 'Order emails go out twice');
  const before = readFileSync(sandbox.project.ledgerFile);
  installBroken(sandbox);

  for (const command of COMMANDS) {
    const { exitCode, stderr } = await sandbox.dlg(...command);
    expect.soft(stderr, command[0]).toContain(CAUSE);
    expect.soft(stderr, command[0]).toContain(FIX);
    expect.soft(stderr, command[0]).not.toMatch(/^\s+at /m);
    expect.soft(exitCode, command[0]).toBe(1);
  }
  expect(readFileSync(sandbox.project.ledgerFile).equals(before)).toBe(true);
});

test('doctor names SQLite, and not the ledger that could not be created', async ({ sandbox }) => {
  installBroken(sandbox);
  expect((await sandbox.dlg('init')).stderr).toContain(CAUSE);

  const { exitCode, stdout } = await sandbox.dlg('doctor');
  expect(stdout).toContain(CAUSE);
  expect(stdout).toContain(FIX);
  expect(stdout).not.toContain('missing');
  expect(exitCode).toBe(1);
});
