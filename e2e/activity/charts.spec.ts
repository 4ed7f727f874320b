import { expectAccessible } from '../support/accessibility';
import { expect, test } from '../support/test';
import { createProblem, pasteRound, selectAndApprove, signInAt } from './seed';

test('a transition names the guard that stops it, or leads to its action', async ({
  page,
  server,
}) => {
  const { problemId } = await createProblem(server);
  await page.goto(server.signInUrl);
  await expect(page).toHaveURL(`${server.url}/`);
  await page.goto(`${server.url}/problems/${problemId}?tab=activity&do=chart`);

  const charts = page.getByRole('region', { name: 'State charts' });
  const moves = charts.getByRole('list', { name: 'Transitions to other states' });
  await expect(charts).toBeFocused();
  await expect(
    charts.getByRole('img', { name: 'The round chart, in the state New' }),
  ).toBeVisible();

  const finalise = moves.getByRole('listitem').filter({ hasText: 'Finalising' });
  await expect(finalise).toContainText(
    'This problem has not been analysed yet. The guard hasAnalysis does not hold.',
  );
  await expect(finalise.getByRole('link')).toHaveCount(0);

  await pasteRound(server, problemId);
  await expect(finalise.getByRole('link')).toBeVisible();
  await charts.getByRole('button', { name: 'Other events' }).click();
  await expectAccessible(page);

  await charts.getByRole('tab', { name: 'Problem: Open' }).click();
  await moves.getByRole('link', { name: 'Defer to Deferred' }).click();
  await expect(page.getByRole('dialog', { name: 'Defer' })).toBeVisible();
});

test('the timeline shows the charts as they were, by keyboard', async ({ page, server }) => {
  const { problemId } = await createProblem(server);
  await pasteRound(server, problemId);
  await selectAndApprove(server, problemId);
  await signInAt(page, server, `/problems/${problemId}?tab=activity`);

  const charts = page.getByRole('region', { name: 'State charts' });
  const timeline = charts.getByRole('group', { name: 'Timeline' });
  const slider = timeline.getByRole('slider');
  const snapshot = charts.getByRole('group', { name: 'snapshot' });

  await charts.getByRole('button', { name: 'The chart as text' }).click();
  await charts.getByRole('button', { name: 'Snapshot' }).click();
  await expect(charts).toContainText('Path taken: Open, then Selected, then Approved.');
  await expect(snapshot).toContainText('"value": "approved"');
  await expectAccessible(page);

  await slider.press('ArrowLeft');
  await expect(timeline).toContainText(/Selected an alternative.*user.*Your authority/);
  await expect(charts.getByRole('img', { name: 'in the state Selected' })).toBeVisible();
  await expect(snapshot).toContainText('"value": "selected"');
  await expect(charts.getByRole('heading', { name: 'From Selected' })).toBeVisible();
  await expect(charts.getByRole('link')).toHaveCount(0);

  await slider.press('Home');
  await expect(charts.getByRole('tab')).toHaveText(['Problem: Open', 'Round: New', 'Cycle: Idle']);

  const steps = await server.person.charts.timeline.query({ problemId });
  await server.anyone.problems.addNote.mutate({ problemId, body: 'It happened again.' });
  await expect(timeline).toContainText(`Event 1 of ${steps.length + 1}`);

  await slider.press('End');
  await expect(timeline).toContainText(/Added a note.*An agent’s word/);
  await expect(charts.getByRole('link', { name: 'Send to Sending' })).toBeVisible();
});
