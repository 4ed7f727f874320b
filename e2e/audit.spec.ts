import { askQuestion, QUESTION } from './support/question';
import { expect, test } from './support/test';

test('the workspace sets a deadline, shows the lapse, and lists it', async ({ page, server }) => {
  const problemId = await askQuestion(server);
  await page.goto(`${server.url}/problems/${problemId}?tab=overview#key=${server.key}`);
  const named = { name: QUESTION.question };
  const question = page.getByRole('article', named).or(page.getByRole('listitem', named));

  await page.getByRole('button', { name: 'Agents', exact: true }).click();
  await page.getByRole('tab', { name: 'Rounds and limits' }).click();
  await page.getByLabel('Deadline for questions').fill('60');
  await page.getByRole('button', { name: 'Save limits' }).click();
  await page.getByText('Rounds and limits saved').waitFor();
  await page.getByRole('button', { name: 'Close dialog' }).click();
  await expect(question).toContainText('Lapses on');

  await server.person.settings.updatePreferences.mutate({ values: { questionDeadlineSeconds: 1 } });
  await expect(question).toContainText('on the timer’s authority');

  const trail = page.getByRole('list', { name: 'Audit trail' }).getByRole('listitem');
  await page.getByRole('tab', { name: 'Activity' }).click();
  await expect(trail.first()).toContainText('By a timer');

  await page.getByRole('link', { name: 'Audit' }).click();
  await expect(trail.filter({ hasText: 'from 3600 to 1' })).toContainText('Your authority');
  await page.getByRole('checkbox', { name: 'Only what was decided without me' }).click();
  await expect(trail).toHaveCount(1);

  await expect(
    server.anyone.decisions.defer.mutate({ problemId, rationale: 'No' }),
  ).rejects.toThrow();
  await expect(trail.first()).toContainText('Tried decisions.defer');
});
