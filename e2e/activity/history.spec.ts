import { samplePoint } from '@/server/testing/samples';
import { expectAccessible } from '../support/accessibility';
import { expect, test } from '../support/test';
import { createProblem, pasteRound, signInAt } from './seed';

test('any two rounds compare side by side, and stacked when narrow', async ({ page, server }) => {
  const points = [samplePoint('K2', 'Poll interval', 'Poll the outbox every second.')];
  const { problemId } = await createProblem(server);
  await pasteRound(server, problemId);
  await pasteRound(server, problemId, { points });
  await pasteRound(server, problemId, { points, open_points: ['Who gets the <img src=x> alert?'] });
  await signInAt(page, server, `/problems/${problemId}?tab=activity`);

  const rounds = page.getByRole('region', { name: 'Rounds' });
  await rounds.getByRole('button', { name: 'Round 1' }).click();
  await expect(rounds.getByRole('definition').filter({ hasText: 'every 5 seconds' })).toBeVisible();

  await rounds.getByRole('button', { name: 'Compare proposals' }).click();
  const differences = rounds.getByRole('list', { name: 'Differences' }).getByRole('listitem');
  await expect(differences).toHaveText([/Open point Added.*<img src=x>/]);

  await rounds.getByLabel('From').selectOption('Round 1');
  await expect(differences).toHaveText([/Point K2 Changed/, /Added/, /Point K1 Removed/]);
  await expect(differences.first().getByRole('insertion')).toHaveText('second');
  await expectAccessible(page);

  const cornerOf = (name: string) => differences.first().getByRole('group', { name }).boundingBox();
  expect((await cornerOf('Round 3')).y).toBe((await cornerOf('Round 1')).y);
  await page.setViewportSize({ width: 390, height: 800 });
  expect((await cornerOf('Round 3')).x).toBe((await cornerOf('Round 1')).x);
});

test('diagnostics page through the events, with who acted and what was stored', async ({
  page,
  server,
}) => {
  const { problemId } = await createProblem(server);
  await pasteRound(server, problemId);
  for (let note = 1; note <= 25; note++) {
    await server.anyone.problems.addNote.mutate({ problemId, body: `Note ${note}` });
  }
  await signInAt(page, server, `/problems/${problemId}?tab=activity`);

  const diagnostics = page.getByRole('button', { name: 'Diagnostics' });
  await expect(diagnostics).toHaveAttribute('aria-expanded', 'false');
  await diagnostics.click();

  const events = page.getByRole('list', { name: 'Event trail' }).getByRole('listitem');
  await expect(events).toHaveCount(25);
  await expect(events.first()).toHaveText(/Added a note agent through the API.*An agent’s word/);

  await page.getByRole('button', { name: 'Show older events' }).click();
  await expect(events.last()).toHaveText(/Created the problem user.*Your authority/);

  const prompt = events.filter({ hasText: 'Copied the prompt' });
  await prompt.getByRole('button').click();
  await expect(prompt.getByRole('group', { name: 'stored' })).toContainText('second confirmation');
  await expectAccessible(page);
});
