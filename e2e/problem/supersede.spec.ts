import { SAMPLE_PROBLEM } from '@/server/testing/samples';
import { expect, test } from '../support/test';
import { openProblem, pasteAnalysis } from './seed';

test('the approval offers to supersede the decision that a point goes against', async ({
  page,
  server,
}) => {
  const { person } = server;
  await person.records.commit.mutate({ text: 'Never add a <b>table</b> for mail' });
  const { problemId } = await person.problems.create.mutate(SAMPLE_PROBLEM);
  const points = [
    { key: 'K1', topic: 'Goes against d-1', primary: 'Mail now costs money.', status: 'agreed' },
  ];
  await pasteAnalysis(server, { points });
  const analysisId = (await person.problems.get.query({ problemId })).analysis.id;
  await person.decisions.acceptAnalysis.mutate({ problemId, analysisId });

  const { dialog, button } = await openProblem(page, server);
  await button('Read the brief').click();

  await expect(dialog.getByRole('status').filter({ hasText: 'may go against d-1' })).toContainText(
    /Never add a <b>table<\/b> for mail.*Mail now costs money/,
  );
  const tick = dialog.getByRole('checkbox', { name: 'Supersede d-1' });
  await expect(tick).not.toBeChecked();
  await tick.check();
  await dialog.getByRole('button', { name: /^Approve( only)?$/ }).click();

  await expect(dialog).toBeHidden();
  await expect(page.getByText('Supersedes your decision')).toBeVisible();
  expect(await person.records.get.query({ id: 'd-1' })).toMatchObject({ status: 'superseded' });
});
