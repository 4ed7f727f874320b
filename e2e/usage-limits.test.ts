import { mintKey } from '@/server/config/keys';
import { HARD_PRIMARY } from '@/server/testing/hard-problem';
import { letLimitsEnd } from './support/usage-limits';
import { setUpHardProblem } from './support/hard-problem';
import { expect, test } from './support/product-test';
import { hasTerminal, inTerminal } from './support/terminal';

const LIMIT = { fail: 'rateLimited', limitSeconds: 7200, times: 1 };
const [ENTER, DOWN, CTRL_C] = ['\r', '\u001b[B', '\u0003'];
const atTerminal = test.skipIf(!hasTerminal);

async function setUp(sandbox) {
  const cli = await setUpHardProblem(sandbox);
  cli.primary.setRules([LIMIT, ...HARD_PRIMARY]);
  await sandbox.dlg('new', 'Order emails go out twice');
  return cli;
}

for (const withServer of [false, true]) {
  atTerminal(
    `dlg go waits for the limit to end, with ${withServer ? 'a' : 'no'} server`,
    async ({ sandbox, idleServer }) => {
      const cli = await setUp(sandbox);
      if (withServer) await idleServer.start();

      const terminal = inTerminal(sandbox, ['go', '1']);
      await terminal.type('Wait, and go on at', ENTER);
      await terminal.type('Waiting for the limit of claude', '');
      letLimitsEnd(sandbox);
      await terminal.type('How do you rule on', CTRL_C);
      await terminal.ended();
      expect((await cli.json('jobs')).map(({ state }) => state)).toEqual(['done', 'failed']);
    },
  );
}

atTerminal('at a terminal another agent can take over at once', async ({ sandbox }) => {
  const cli = await setUp(sandbox);
  cli.ada.setRules(HARD_PRIMARY);

  const terminal = inTerminal(sandbox, ['analyse', '1']);
  await terminal.type('Go on now with ada', DOWN + ENTER);

  const { exitCode, screen } = await terminal.ended();
  expect(exitCode).toBe(0);
  expect(screen).toMatch(/usage limit, until \d{4}-[^]*"round": ?1/);
  expect(cli.primary.calls()).toHaveLength(1);
});

test('what was put off goes on by itself, across a restart of the server', async ({
  sandbox,
  idleServer,
}) => {
  await setUp(sandbox);
  const { secret } = await mintKey(sandbox.project, { name: 'script' });
  await idleServer.start();
  expect((await sandbox.dlg('analyse', '1')).stderr).toContain('retry 1 claude');

  expect((await sandbox.dlg('retry', '1', '--later')).stderr).toContain('Only the person');
  const planned = await sandbox.dlgWith({ env: { DLG_KEY: secret } }, 'retry', '1', '--later');
  expect(planned.stdout).toContain('claude goes on at');
  expect((await sandbox.dlg('status', '1')).stdout).toMatch(/claude goes on at.*--cancel\n?$/);
  await idleServer.kill();
  await idleServer.start();
  letLimitsEnd(sandbox);

  const states = async () =>
    (await idleServer.anyone.jobs.list.query({})).map(({ state }) => state);
  await expect.poll(states).toEqual(['done', 'failed']);
});
