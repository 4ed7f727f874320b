import { readdirSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from './support/product-test';

test('a bundle is replayed by someone who has no ledger', async ({ sandbox, server }) => {
  const input = {
    problem: { title: 'Which queue?' },
    decision: { title: 'An outbox' },
    rationale: 'Simple.',
  };
  const { digest } = await server.person.decisions.previewDecideNow.mutate(input);
  await server.person.decisions.decideNow.mutate({ ...input, digest });

  const { file, fingerprint } = JSON.parse((await sandbox.dlg('bundle', '1', '--json')).stdout);
  expect((await sandbox.dlg('replay', file)).stdout).toContain(`${fingerprint}: your own`);

  const elsewhere = {
    cwd: sandbox.bin,
    env: { DLG_CONFIG: path.join(sandbox.bin, 'config.json') },
  };
  const before = readdirSync(sandbox.bin);
  const replay = (...args: string[]) => sandbox.dlgWith(elsewhere, 'replay', file, ...args);

  const { stdout, exitCode } = await replay('--signer', fingerprint.toUpperCase());
  expect(exitCode).toBe(0);
  expect(stdout).toMatch(/Signed by Test[^]*not yours[^]*signed: approved/);
  expect((await replay('--print', 'brief-1')).stdout).toBe(
    (await sandbox.dlg('brief', '1')).stdout,
  );
  expect(await replay('--signer', 'abcd')).toMatchObject({ exitCode: 1, stdout: '' });
  expect(readdirSync(sandbox.bin)).toEqual(before);
});
