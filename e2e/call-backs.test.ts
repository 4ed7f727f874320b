import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { join } from 'shlex';
import { setUpCli } from './support/cli';
import { expect, test } from './support/product-test';
import type { Sandbox } from './support/sandbox';
import { hasTerminal, inTerminal } from './support/terminal';

const TITLE = 'Why `$(rm x)` twice?';
const PATIENTLY = { timeout: 60_000 };

/** A command that runs `first`, and then keeps its arguments and its input in the home folder. */
async function setNotify(sandbox: Sandbox, first = ':') {
  const script = `${first}; echo "$#" > count; cat > part.$$; node -e "fs.renameSync('part.$$', 'facts.$$')"`;
  const saved = await sandbox.dlg('config', '--yes', 'set-notify', join(['sh', '-c', script]));
  expect(saved.stdout).toContain('notify_command');

  return () =>
    readdirSync(sandbox.home)
      .filter((name) => name.startsWith('facts.'))
      .map((name) => JSON.parse(readFileSync(path.join(sandbox.home, name), 'utf8')))
      .sort((a, b) => a.at.localeCompare(b.at));
}

test('with no server, the command gets the facts, and nothing waits for it', async ({
  sandbox,
}) => {
  const cli = await setUpCli(sandbox);
  const facts = await setNotify(
    sandbox,
    'until [ -e gate ] || [ ! -d "$HOME" ]; do sleep 0.1; done',
  );
  await cli.person('new', TITLE);
  await cli.person('analyse', '1');
  expect(facts()).toEqual([]);

  writeFileSync(path.join(sandbox.home, 'gate'), '');
  await expect.poll(facts, PATIENTLY).toMatchObject([
    {
      kind: 'jobEnded',
      needs_you: true,
      headline: expect.stringMatching(/^#1 /),
      message: `${TITLE}\nAnalysis: Done.`,
      url: null,
      project: { name: 'shop', root: sandbox.root },
      problem: { id: 1, title: TITLE },
      job: { kind: 'analyse', state: 'done', problem_ids: [1] },
    },
  ]);
  expect(readFileSync(path.join(sandbox.home, 'count'), 'utf8')).toBe('0\n');
});

test('it runs once for a job of the server, and once for a job beside the server', async ({
  sandbox,
  idleServer: server,
}) => {
  const cli = await setUpCli(sandbox);
  const facts = await setNotify(sandbox);
  await server.start();
  for (const title of ['On the server', 'Beside it']) await cli.person('new', title);

  await cli.person('analyse', '1');
  await sandbox.dlgWith({ env: { DLG_NO_SERVER: '1' } }, 'analyse', '2');
  await cli.person('analyse', '1');

  await expect.poll(() => facts().map(({ problem }) => problem.id), PATIENTLY).toEqual([1, 2, 1]);
  expect(facts()[1].url).toMatch(`${server.url}/problems/2`);
});

test('it cannot act as the person, even when the person’s key started the job', async ({
  sandbox,
}) => {
  const cli = await setUpCli(sandbox);
  const dlg = join(['node', sandbox.cli, '--dir', sandbox.root]);
  const attempts = `${dlg} domain 1 other --yes; ${dlg} config --yes unset-notify`;
  const facts = await setNotify(sandbox, `{ env; ${attempts}; } > said 2>&1`);
  await cli.person('new', TITLE);
  await cli.person('analyse', '1');

  await expect.poll(facts, PATIENTLY).toHaveLength(1);
  const said = readFileSync(path.join(sandbox.home, 'said'), 'utf8');
  expect(said).not.toContain(cli.key);
  expect(said.match(/Only the person can do this/g)).toHaveLength(2);
});

test('a program that is missing fails no work, and the doctor names it', async ({ sandbox }) => {
  const cli = await setUpCli(sandbox);
  const saved = await sandbox.dlg('config', '--global', '--yes', 'set-notify', 'no-such-program');
  expect(saved.stderr).toContain('no-such-program was not found');

  await cli.person('new', TITLE);
  await cli.person('analyse', '1');
  expect((await sandbox.dlg('doctor')).stdout).toMatch(/Notify.*no-such-program was not found/);

  expect((await sandbox.dlg('config', '--yes', 'unset-notify')).stderr).toContain('--global');
  await cli.anyone('config', '--global', '--yes', 'unset-notify');
  expect(await cli.json('config', 'show')).toMatchObject({ notify_command: null });
});

test('the API does not set the command', async ({ server }) => {
  await expect(
    server.person.settings.updatePreferences.mutate({ values: { notifyCommand: 'env' } }),
  ).rejects.toThrow('only in a terminal');
});

test.runIf(hasTerminal)(
  'a terminal rings when the job ends, and a pipe does not',
  async ({ sandbox }) => {
    const cli = await setUpCli(sandbox);
    await cli.person('new', TITLE);

    const { raw } = await inTerminal(sandbox, ['analyse', '1']).ended();
    expect(raw.split('\x07')).toHaveLength(2);
    const { stdout, stderr } = await sandbox.dlg('analyse', '1');
    expect(stdout + stderr).not.toContain('\x07');
  },
);
