import { setUpCli } from './support/cli';
import { decideOnEvidence, THEIRS } from './support/adr';
import { expect, test } from './support/product-test';

test('the command line imports with a key, and exports and checks without one', async ({
  sandbox,
  server,
}) => {
  const cli = await setUpCli(sandbox);
  sandbox.commit(THEIRS);
  await decideOnEvidence(server);

  expect(await sandbox.dlg('import', 'docs/adr')).toMatchObject({ exitCode: 1 });
  expect(await cli.anyone('adr', 'export')).toContain('created  #1  0008-outbox.md');
  expect(await cli.anyone('adr', 'export', 'p-1')).toContain('0 written and 1 unchanged');
  expect(JSON.parse(await cli.person('import', 'docs/adr', '--json'))).toMatchObject({
    imported: 1,
    unchanged: 1,
    skipped: [{ file: 'template.md', reason: 'a template' }],
  });

  expect(await cli.anyone('check')).toContain('No drift');
  sandbox.commit({ 'src/worker.js': '' });
  expect(await sandbox.dlg('check')).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining('src/worker.js:2  no longer in the file'),
  });
  expect(await sandbox.dlg('check', '--accept', '1')).toMatchObject({ exitCode: 1 });
  await cli.person('check', '--accept', '1');
  expect(await cli.json('check')).toMatchObject({ drifted: [], accepted: 1 });
});
