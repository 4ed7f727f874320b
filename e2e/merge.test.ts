import { fencedJson, sampleAnalysis } from '@/server/testing/samples';
import { setUpCli } from './support/cli';
import { expect, test } from './support/product-test';

test('`dlg merge` is the person’s, shows in `dlg show`, and is undone', async ({
  sandbox,
  idleServer,
}) => {
  const cli = await setUpCli(sandbox);
  await idleServer.start();
  const { person } = idleServer;
  const problemId = 1;
  await person.problems.create.mutate({ title: 'Which queue?' });
  await person.primary.pasteAnswer.mutate({
    problemId,
    stage: 'analyse',
    text: fencedJson(sampleAnalysis()),
  });
  const body = '[NEW] Nothing deletes old rows.\n[NEW] The table grows without bound.';
  await person.reviews.addReply.mutate({ problemId, reviewer: 'ada', body });
  const shown = async () => (await sandbox.dlg('show', '1')).stdout;

  expect((await sandbox.dlg('merge', '1', 'N2', '--into', 'N1', '--yes')).exitCode).not.toBe(0);
  await cli.person('merge', '1', 'N2', '--into', 'N1');
  expect(await shown()).toContain('merged into [N1]');
  await cli.person('merge', '1', 'N2', '--undo');
  expect(await shown()).not.toContain('merged into');
});
