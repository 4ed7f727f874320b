import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { identifyProcess, isAlive } from '@/server/agents/processes';
import { mintKey } from '@/server/config/keys';
import { projectAt } from '@/server/config/project';
import { Sandbox } from './support/sandbox';
import { expect, test } from './support/product-test';

const REF = 'refs/dlg/test@example.com';
const TOKEN = `ghp_${'a1B2'.repeat(9)}`;

async function asPerson(sandbox: Sandbox) {
  const { secret } = await mintKey(sandbox.project, { name: 'script' });
  return (...args: string[]) => sandbox.dlgWith({ env: { DLG_KEY: secret } }, ...args);
}

test('a ledger is pushed with consent, and comes back in a clone and after git clean', async ({
  sandbox,
  remote,
  other,
}) => {
  const [here, there] = [await asPerson(sandbox), await asPerson(other)];
  await here('init');
  await here('new', 'Order emails go out twice');

  expect((await there('sync')).stderr).toContain(`no ${REF}`);
  expect(existsSync(other.project.ledgerFolder)).toBe(false);
  expect((await sandbox.dlg('push', '--yes')).stderr).toContain('Only the person');

  const unagreed = await here('push');
  expect(unagreed.exitCode).toBe(1);
  expect(unagreed.stderr).toMatch(/Anyone who can read[^]*--yes/);
  expect((await here('push', 'origin', '--yes')).stdout).toBe(
    `Pushed 1 event to ${REF} at ${remote}.`,
  );

  other.write({ 'src/index.js': '' });
  const below = { cwd: path.join(other.root, 'src') };
  const { secret } = await mintKey(projectAt(below.cwd, other.env), { name: 'script' });
  const misplaced = await other.dlgWith({ ...below, env: { DLG_KEY: secret } }, 'sync');
  expect(misplaced.stderr).toContain(`--dir ${other.root} sync`);

  expect((await there('sync')).stdout).toBe(`Received 1 event from ${REF} at ${remote}.`);
  await there('new', `Rotate ${TOKEN}`);
  const stopped = await there('sync', '--yes');
  expect(stopped.stderr).toMatch(/problem #2: a GitHub token[^]*--allow-secrets/);
  expect(stopped.stderr).not.toContain(TOKEN);
  expect((await there('sync', '--yes', '--allow-secrets')).exitCode).toBe(0);

  await here('new', 'Never pushed');
  sandbox.git('clean', '-fdx');
  expect((await here('problems')).stderr).toContain(' sync');
  expect((await here('sync')).stderr).toContain('Restored its backup');
  expect((await here('problems')).stdout).toMatch(/Order emails[^]*Never pushed[^]*Rotate/);
  expect(sandbox.git('status', '--porcelain')).toBe('');
});

test('Ctrl-C stops a push that the server is making', async ({ sandbox, remote, idleServer }) => {
  const here = await asPerson(sandbox);
  await here('init');
  await here('new', 'Order emails go out twice');
  const pidFile = path.join(sandbox.folder, 'hook.pid');
  const hook = `#!/bin/sh\necho $$ >${pidFile}.new\n/bin/mv ${pidFile}.new ${pidFile}\nexec /bin/sleep 100\n`;
  writeFileSync(path.join(remote, 'hooks', 'pre-receive'), hook, { mode: 0o755 });
  await idleServer.start();

  const pushing = here('push', '--yes');
  await expect.poll(() => existsSync(pidFile)).toBe(true);
  const held = await identifyProcess(Number(readFileSync(pidFile, 'utf8')));
  pushing.kill('SIGINT');
  await pushing;

  await expect.poll(() => isAlive(held)).toBe(false);
  expect(sandbox.git('ls-remote', remote, REF)).toBe('');
  expect((await idleServer.anyone.sync.status.query()).isShared).toBe(false);
  expect((await here('audit')).stdout).toContain('may have arrived');
  expect(idleServer.output).not.toMatch(/error/i);
});

test('a renamed project keeps its key, its private remote and its backups', async ({
  sandbox,
  remote,
}) => {
  const { secret } = await mintKey(sandbox.project, { name: 'script' });
  const [own, renamed] = ['own.git', 'store'].map((name) => path.join(sandbox.folder, name));
  const dlg = (cwd: string, ...args: string[]) =>
    sandbox.dlgWith({ cwd, env: { DLG_KEY: secret } }, ...args);
  sandbox.git('init', '--bare', own);
  await dlg(sandbox.root, 'init');
  await dlg(sandbox.root, 'new', 'Before');
  await dlg(sandbox.root, 'sync', '--remote', own, '--yes');

  renameSync(sandbox.root, renamed);
  await dlg(renamed, 'new', 'After');
  expect((await dlg(renamed, 'sync')).stdout).toContain(`Pushed 1 event to ${REF} at ${own}.`);
  expect((await dlg(renamed, 'restore', '--list')).stdout).toMatch(/-change\.sqlite +1 event$/m);

  renameSync(renamed, sandbox.root);
  expect(sandbox.git('ls-remote', remote, REF)).toBe('');
});
