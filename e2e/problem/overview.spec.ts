import { fencedJson, SAMPLE_PROBLEM, sampleAnalysis } from '@/server/testing/samples';
import { expect, test } from '../support/test';
import { openProblem, pasteAnalysis, seedProblem } from './seed';

test('with nothing installed, a chat analyses and its answer is accepted', async ({
  page,
  sandbox,
  server,
}) => {
  await seedProblem(sandbox, server);
  const { nextStep, dialog, button, clipboard } = await openProblem(page, server);
  const answer = dialog.getByRole('textbox', { name: 'Answer' });

  await button('Analyse').click();
  await button('Copy prompt').click();
  await expect(answer).toBeFocused();
  await expect.poll(clipboard).toContain(SAMPLE_PROBLEM.context);

  await answer.fill(fencedJson(sampleAnalysis()));
  await page.reload();
  await button('Analyse').click();
  await expect(answer).toHaveValue(fencedJson(sampleAnalysis()));
  await button('Save answer').click();

  await expect(dialog).toBeHidden();
  await expect(page.getByRole('region', { name: 'Analysis' })).toContainText('Verified');
  await button('Accept the analysis as it is').click();
  await expect(dialog).toContainText('Send order emails through an outbox');
  await button('Approve only').click();
  await expect(nextStep).toContainText('Send for implementation');
});

test('an answer that cannot be read is kept, and can be repaired later', async ({
  page,
  sandbox,
  server,
  expectedBrowserErrors,
}) => {
  expectedBrowserErrors.push(/400.*primary\.repair/);
  await seedProblem(sandbox, server);
  const { dialog, button } = await openProblem(page, server);

  await button('Analyse').click();
  await dialog.getByRole('textbox', { name: 'Answer' }).fill('I would use an outbox.');
  await button('Save answer').click();
  await expect(dialog.getByRole('alert')).toContainText('JSON');

  await page.reload();
  await button('Repair the answer').click();
  await expect(dialog.getByRole('group', { name: 'raw answer' })).toHaveText(
    'I would use an outbox.',
  );
  await dialog.getByLabel('Repaired JSON').fill('still prose');
  await button('Use this JSON').click();
  await expect(dialog).toContainText('Correct the JSON and try again.');

  await dialog.getByLabel('Repaired JSON').fill(JSON.stringify(sampleAnalysis()));
  await button('Use this JSON').click();
  await expect(dialog).toBeHidden();
  await expect(page.getByRole('region', { name: 'Analysis' })).toContainText('Repaired by you');
  await expect(button('Repair the answer')).toBeHidden();
});

test('answers stay beside their questions, and a dropped question loses no text', async ({
  page,
  sandbox,
  server,
}) => {
  const questions = ['How late may an email be?', 'Is Redis available?', 'Who is on call?'];
  await seedProblem(sandbox, server);
  await pasteAnalysis(server, {
    questions: questions.map((question) => ({ question, assumption: 'Nothing special' })),
  });
  const { button } = await openProblem(page, server, 'reviews');
  const [late, redis, onCall] = questions.map((name) =>
    page.getByRole('listitem', { name }).or(page.getByRole('article', { name })),
  );

  await button('Go to the cards').click();
  await expect(late!).toBeFocused();
  await late!.getByRole('textbox').fill('Two seconds');
  await late!.getByRole('button', { name: 'Also record a point decision' }).click();
  await late!.getByLabel('K2').check();
  await late!.getByRole('button', { name: 'Save answer' }).click();

  await late!.getByRole('button', { name: 'Edit answer' }).click();
  await late!.getByRole('textbox').fill('One second');
  await late!.getByRole('button', { name: 'Save answer' }).click();
  await expect(late!).toContainText('One secondYour saved answer · decides K2');
  const { board } = await server.person.problems.get.query({ problemId: 1 });
  expect(board[1]?.ruling?.text).toContain('One second');

  await redis!.getByRole('button', { name: 'Use assumption' }).click();
  await expect(redis!).toContainText('You accepted the assumption');

  await onCall!.getByRole('textbox').fill('The platform team');
  await pasteAnalysis(server);
  await button('Save as a note').click();
  await expect(page.getByRole('region', { name: 'Notes and evidence' })).toContainText(
    'Who is on call?”: The platform team',
  );
});

test('evidence is checked, a suggestion is added, and deleting can be undone', async ({
  page,
  sandbox,
  server,
  expectedBrowserErrors,
}) => {
  expectedBrowserErrors.push(/404/);
  await seedProblem(sandbox, server);
  await pasteAnalysis(server, {
    subproblems: [{ title: 'Prune the outbox', context: 'It grows.' }],
  });
  await server.anyone.problems.addNote.mutate({ problemId: 1, body: 'Seen in staging too.' });
  const { dialog, button, menuItem } = await openProblem(page, server);
  const notes = page.getByRole('region', { name: 'Notes and evidence' });

  await button('Add evidence').click();
  await dialog.getByLabel('Quote').fill('await queue.flush();');
  await dialog.getByLabel('Source').fill('src/worker.js:2');
  await dialog.getByRole('button', { name: 'Add evidence' }).click();
  await expect(notes).toContainText(/Agent.*Seen in staging too.*You.*Not found/);

  await button('Add “Prune the outbox”').click();
  await page.getByRole('region', { name: 'Sub-problems' }).getByRole('link').click();
  await expect(page.getByRole('navigation', { name: 'Parent problems' })).toHaveText(
    SAMPLE_PROBLEM.title,
  );

  await button('Problem actions').click();
  await menuItem('Delete').click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(SAMPLE_PROBLEM.title);
  await button('Undo').click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Prune the outbox');

  await server.person.problems.delete.mutate({ problemId: 1 });
  await button('Restore problem').click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Prune the outbox');

  await page.goto(`${server.url}/problems/99`);
  await expect(page.getByText('There is no such problem')).toBeVisible();
});
