import { tamper } from './support/cli';
import { expect, test } from './support/test';

test('the workspace shows what verifying found, until a rebuild repairs it', async ({
  page,
  sandbox,
  server,
}) => {
  await server.person.problems.create.mutate({ title: 'Cache' });
  await page.goto(`${server.url}/audit`);
  const shown = page.getByRole('region', { name: 'Verification' });
  await expect(shown).toContainText('has not been verified yet');

  tamper(sandbox, `UPDATE Problem SET title = 'Forged'`);
  const failed = await sandbox.dlg('verify', '--json');
  expect(failed.exitCode).toBe(1);
  expect(JSON.parse(failed.stdout)).toMatchObject({ ok: false, fault: { kind: 'projection' } });
  await expect(shown).toContainText('of Problem differs from the log in: title.');

  const rebuilt = await sandbox.paste(await shown.getByRole('code').innerText());
  expect(rebuilt.exitCode).toBe(0);
  await expect(shown).toContainText('The ledger verifies.');
  expect(await server.anyone.problems.list.query()).toMatchObject([{ title: 'Cache' }]);

  await server.person.problems.addNote.mutate({ problemId: 1, body: 'Later.' });
  await expect(shown).toContainText('1 newer event has not been.');
});
