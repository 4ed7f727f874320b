import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { eventsOfType, setUpCli } from './support/cli';
import type { Sandbox } from './support/sandbox';
import { expect, test } from './support/product-test';

const checkout = path.resolve(import.meta.dirname, '..');

/** A folder of scripts with this package's client installed, and nothing else. */
function scriptsFolder(sandbox: Sandbox) {
  const folder = path.join(sandbox.folder, 'scripts');
  const installed = path.join(folder, 'node_modules', 'decision-ledger');

  cpSync(path.join(checkout, 'examples'), folder, { recursive: true });
  for (const part of ['package.json', 'dist/client']) {
    cpSync(path.join(checkout, part), path.join(installed, part), { recursive: true });
  }

  return {
    folder,
    write: (name: string, source: string) => writeFileSync(path.join(folder, name), source),
    run: (name: string, { args = [], input = '', env = {} } = {}) =>
      execa(process.execPath, [path.join(folder, name), ...args], {
        cwd: sandbox.root,
        env: { ...sandbox.env, ...env },
        extendEnv: false,
        input,
        reject: false,
      }),
  };
}

test('the example that analyses a list adds nothing the second time', async ({
  sandbox,
  idleServer,
}) => {
  const cli = await setUpCli(sandbox);
  const scripts = scriptsFolder(sandbox);
  const analyse = (input: string) => scripts.run('analyse-todos.mjs', { input });

  expect((await analyse('Queue')).stderr).toContain('No server is running');
  await idleServer.start();

  const first = await analyse('Queue\r\nCache\r\n');
  expect(first.stdout).toMatch(/^#1 Queue: Send order emails.*\n#2 Cache: Send order emails/);
  expect((await analyse('Queue\nCache')).stdout).toBe(first.stdout);
  expect(cli.primary.calls()).toHaveLength(2);
  expect(eventsOfType(sandbox, 'problem.created')).toMatchObject([
    { channel: 'api' },
    { channel: 'api' },
  ]);

  cli.primary.setRules([{ fail: 'notLoggedIn' }]);
  expect((await analyse('Logs')).stderr).toMatch(/LedgerError[^]*agent_failed/);
});

test('the example that subscribes outlives a restart on another port', async ({
  sandbox,
  idleServer,
}) => {
  const cli = await setUpCli(sandbox);
  await idleServer.start();
  await cli.anyone('new', 'Queue');

  const waiting = scriptsFolder(sandbox).run('wait-for-approval.mjs', { args: ['1'] });
  let progress = '';
  waiting.stderr.on('data', (chunk) => (progress += chunk));
  await expect.poll(() => progress).toContain('#1 is open');

  await idleServer.stop();
  await idleServer.start(['--port', '0']);
  await cli.person('decide', '1', 'Use Postgres', '--why', 'We run it');

  expect(await waiting).toMatchObject({ exitCode: 0, stdout: await cli.anyone('brief', '1') });
});

test('a script is the person only with a valid key', async ({ sandbox, server }) => {
  const scripts = scriptsFolder(sandbox);
  await server.anyone.problems.create.mutate({ title: 'Queue' });
  scripts.write(
    'defer.mjs',
    `import { connect, LedgerError } from 'decision-ledger/client';
    try {
      const { api } = await connect();
      await api.decisions.defer.mutate({ problemId: 1, rationale: 'Later' });
      console.log('deferred');
    } catch (error) {
      console.log(error instanceof LedgerError, error.code);
    }`,
  );

  const withKey = async (DLG_KEY: string) =>
    (await scripts.run('defer.mjs', { env: { DLG_KEY } })).stdout;
  expect(await withKey('')).toBe('true forbidden');
  expect(await withKey('wrong')).toBe('true forbidden');
  expect(await withKey(server.key)).toBe('deferred');
});

test('its types resolve with nothing else installed, and catch mistakes', async ({ sandbox }) => {
  const scripts = scriptsFolder(sandbox);
  scripts.write(
    'typed.mts',
    `import { connect, LedgerError, type Inputs, type Outputs } from 'decision-ledger/client';
    const { api, waitForJob } = await connect({ dir: '.' });

    const input: Inputs['problems']['create'] = { title: 'Queue', externalKey: 'a' };
    const { problemId } = await api.problems.create.mutate(input);
    const problem: Outputs['problems']['get'] = await api.problems.get.query({ problemId });
    const titles: string[] = (await api.problems.list.query()).map(({ title }) => title);
    const job = await waitForJob(await api.primary.analyse.mutate({ problemId }));
    for await (const { seq } of api.ledger.changes.subscribe()) seq.toFixed();

    // @ts-expect-error
    await api.problems.create.mutate({ name: 'Queue' });
    // @ts-expect-error
    await api.problems.create.query({ title: 'Queue' });
    // @ts-expect-error
    if (problem.state === 'finished') job.id;
    // @ts-expect-error
    problem.board[0].stances[0].nothing;
    // @ts-expect-error
    job.nothing;
    // @ts-expect-error
    new LedgerError('nonsense', '', '');`,
  );

  const tsc = path.join(checkout, 'node_modules/typescript/bin/tsc');
  const flags = ['--noEmit', '--strict', '--module', 'nodenext', '--target', 'es2022'];
  const checked = await execa(process.execPath, [tsc, ...flags, 'typed.mts'], {
    cwd: scripts.folder,
    reject: false,
  });

  expect(checked).toMatchObject({ stdout: '', exitCode: 0 });
  expect(readFileSync(path.join(checkout, 'dist/client/api.d.ts'), 'utf8')).not.toMatch(
    /^import|import\(|: any\b/m,
  );
});
