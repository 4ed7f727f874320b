import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { remember } from '@/server/config/preferences';
import { readSettings } from '@/server/config/settings';
import { expect, test } from './support/product-test';

/** Another program on a free port. */
async function occupyPort() {
  const other = createServer((_request, response) => response.end('not a ledger')).unref();
  await once(other.listen(0, '127.0.0.1'), 'listening');
  return { port: (other.address() as AddressInfo).port, release: () => other.close() };
}

test('the first start creates a ledger that git ignores, and a key that outlives it', async ({
  sandbox,
  server,
}) => {
  const firstKeysClient = server.person;

  expect(sandbox.read('.decision-ledger/serve.url')).toBe(`${server.url}/\n`);
  expect(sandbox.git('status', '--porcelain')).toBe('');
  expect(await server.anyone.ledger.info.query()).toMatchObject({
    projectName: 'shop',
    signedIn: false,
  });

  await server.restart();
  expect((await firstKeysClient.ledger.info.query()).signedIn).toBe(true);
});

for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
  test(`${signal} closes the ledger although an event stream is open`, async ({
    sandbox,
    server,
  }) => {
    const stream = await fetch(`${server.url}/trpc/ledger.changes`);
    expect(stream.headers.get('Content-Type')).toBe('text/event-stream');
    await stream.body.getReader().read();

    expect(await server.stop(signal)).toBe(0);
    expect(existsSync(path.join(sandbox.project.ledgerFolder, 'serve.url'))).toBe(false);
    expect(existsSync(`${sandbox.project.ledgerFile}-wal`)).toBe(false);
  });
}

test('a busy port gives way to the next, which the project keeps', async ({
  sandbox,
  idleServer: server,
}) => {
  const other = await occupyPort();
  await remember(sandbox.project, { port: other.port });

  await server.start([]);
  const { port } = server;
  expect(port).toBeGreaterThan(other.port);
  expect(server.output).toContain(`Port ${other.port} is in use`);

  await server.stop();
  other.release();
  await server.start([]);
  expect(server.port).toBe(port);

  await server.stop();
  await server.start(['--port', '0']);
  expect(readSettings(sandbox.project).port).toBe(port);
});

test('a second start, from a subfolder, signs in to the running server', async ({
  sandbox,
  server,
}) => {
  sandbox.write({ 'src/cart.ts': '' });

  // Without --no-browser, on a PATH that has no browser.
  const cwd = path.join(sandbox.root, 'src');
  const second = await sandbox.dlgWith({ cwd }, 'serve', '--port', '0');

  expect(second.exitCode).toBe(0);
  expect(second.stdout).toContain('already running');
  expect(second.stdout).toContain(`${server.url}/#key=`);
});

test('an address left by a crash is not trusted', async ({ sandbox, server }) => {
  await server.kill();
  const other = await occupyPort();
  sandbox.write({ '.decision-ledger/serve.url': `http://127.0.0.1:${other.port}/\n` });

  await server.start();
  expect(server.output).not.toContain('already running');
  expect(sandbox.read('.decision-ledger/serve.url')).toBe(`${server.url}/\n`);
});

test('npm start returns to the project that it was given last', async ({
  sandbox,
  idleServer: server,
}) => {
  const other = path.join(sandbox.folder, 'other');
  mkdirSync(other);
  const projectServed = async (...args: string[]) => {
    await server.start(['--last-project', '--port', '0', ...args]);
    const { projectRoot } = await server.anyone.ledger.info.query();
    await server.stop();
    return projectRoot;
  };

  expect(await projectServed()).toBe(sandbox.root);
  expect(server.output).toContain('Using the current folder');

  expect(await projectServed('--dir', '../other')).toBe(other);
  expect(await projectServed()).toBe(other);
  expect(server.output).toContain('Using the project opened last');
});

test('a shown command runs as pasted, without dlg on the PATH', async ({ sandbox }) => {
  const awkward = path.join(sandbox.home, `it's $HOME; a "shop"`);
  mkdirSync(awkward);
  await sandbox.dlg('init', `--dir=~/${path.basename(awkward)}`);
  const ledgerFile = path.join(awkward, '.decision-ledger', 'ledger.sqlite');
  writeFileSync(ledgerFile, 'not a database, although it is long enough to be taken for one');

  const refused = await sandbox.dlg('--dir', awkward, 'init');
  const [, command] = /empty ledger: (.+)$/m.exec(refused.stderr);
  delete sandbox.env.DLG_CONFIG;

  expect((await sandbox.paste(command)).exitCode).toBe(0);
  expect(readFileSync(ledgerFile, 'latin1')).toMatch(/^SQLite format 3/);
  expect(existsSync(path.join(sandbox.home, '.config'))).toBe(false);
});

test('running init again keeps the ledger', async ({ sandbox, server }) => {
  const { ledgerId } = await server.anyone.ledger.info.query();

  expect((await sandbox.dlg('init')).stdout).toContain('The ledger is at');
  await server.restart();
  expect(await server.anyone.ledger.info.query()).toMatchObject({ ledgerId });
});

test('help and version exit 0, an error 1, and bad usage 2', async ({ sandbox }) => {
  expect(await sandbox.dlg('--version')).toMatchObject({
    exitCode: 0,
    stdout: expect.stringMatching(/^dlg \d+\.\d+\.\d+$/),
  });
  expect(await sandbox.dlg('serve', '--help')).toMatchObject({
    exitCode: 0,
    stdout: expect.stringContaining('--dir'),
  });

  for (const args of [[], ['nonsense'], ['init', '--nonsense'], ['serve', '--port', '70000']]) {
    expect(await sandbox.dlg(...args), args.join(' ')).toMatchObject({ exitCode: 2, stdout: '' });
  }

  const failed = await sandbox.dlg('init', '--dir', '\u0007\u001b[31mnowhere');
  expect(failed.exitCode).toBe(1);
  expect(failed.stderr).toBe(
    `error: ${sandbox.root}/nowhere is not a folder.\nGive --dir the path of the project's folder.`,
  );
});
