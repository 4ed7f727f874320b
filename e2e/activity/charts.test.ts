import { expect, test } from '../support/product-test';
import { createProblem, selectAndApprove } from './seed';

test('dlg chart prints Mermaid, and says what is wrong with a bad request', async ({
  idleServer: server,
  sandbox,
}) => {
  expect((await sandbox.dlg('chart', '1')).stderr).toContain('There is no ledger');

  await server.start();
  const { problemId } = await createProblem(server);
  await selectAndApprove(server, problemId);

  const { stdout } = await sandbox.dlg('chart', `#${problemId}`);
  expect(stdout).toMatch(/^stateDiagram-v2\n/);
  expect(stdout).toContain('class approved current');

  const round = await sandbox.dlg('chart', String(problemId), '--chart', 'round');
  expect(round.stdout).toContain('class new current');

  expect(await sandbox.dlg('chart', '99')).toMatchObject({
    exitCode: 1,
    stderr: expect.stringMatching(/no problem #99\.\nCheck the number/),
  });
  expect((await sandbox.dlg('chart', 'first')).exitCode).toBe(2);
  expect((await sandbox.dlg('chart', '1', '--chart', 'job')).exitCode).toBe(2);
});
