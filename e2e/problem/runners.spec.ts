import path from 'node:path';
import { SAMPLE_POINTS, sampleAnalysis } from '@/server/testing/samples';
import { scriptedAgent } from '@/server/testing/scripted-agent';
import { expect, test } from '../support/test';
import { openProblem, pasteAnalysis, seedProblem } from './seed';

const OBJECTION = '[K1] AGREE: it survives a restart.\n[K2] DISAGREE: poll every second.';

test('automatic rounds wait for a failed runner and a chat, then stop when nothing moves', async ({
  page,
  sandbox,
  server,
}) => {
  const folder = path.join(sandbox.folder, 'agents');
  const primary = scriptedAgent(folder, 'claude', [{ answer: sampleAnalysis() }]);
  const steady = scriptedAgent(folder, 'steady', [{ answer: OBJECTION }]);
  const flaky = scriptedAgent(folder, 'flaky', [
    { times: 1, fail: 'crash' },
    { answer: OBJECTION },
  ]);
  await seedProblem(sandbox, server, {
    primary_command: primary.command,
    secondary_names: ['steady', 'flaky', 'grok'],
    secondary_commands: { steady: steady.command, flaky: flaky.command },
    runner_confirmed: [steady.command, flaky.command],
  });
  await pasteAnalysis(server);
  const { nextStep, dialog, button } = await openProblem(page, server, 'reviews');

  await button('Run automatic rounds').click();
  await dialog.getByRole('radio', { name: '3 rounds' }).check();
  await button('Start rounds').click();
  await expect(nextStep).toContainText('round 1 of 3 is waiting for flaky and grok');
  await expect(page.getByRole('group', { name: 'steady' })).toContainText('Replied');

  await page.getByRole('group', { name: 'flaky' }).getByRole('button', { name: 'Retry' }).click();
  await expect(nextStep).toContainText('round 1 of 3 is waiting for grok');
  expect(steady.calls()).toHaveLength(1);

  await page.getByLabel('Reply from grok').fill(OBJECTION);
  await button('Save reply').click();
  await button('Done').click();
  await expect(nextStep).toContainText('round 2 of 3 is waiting for grok');
  await button('Continue without').click();

  await expect(nextStep).toContainText('the board did not move');
  const progress = page.getByRole('region', { name: 'Is another round worth it?' });
  await expect(progress).toContainText('The last round moved nothing');
  await expect(button('Add another reviewer')).toBeVisible();
});

test('Try again goes on from the round in which the primary failed', async ({
  page,
  sandbox,
  server,
}) => {
  const [K1, K2] = SAMPLE_POINTS;
  const moves = (primary) => ({
    times: 1,
    answer: sampleAnalysis({ points: [K1, { ...K2, primary }] }),
  });
  const folder = path.join(sandbox.folder, 'agents');
  const primary = scriptedAgent(folder, 'claude', [
    moves('Poll each minute.'),
    { times: 1, fail: 'crash' },
    moves('Poll every ten seconds.'),
    moves('Poll every two seconds.'),
  ]);
  const steady = scriptedAgent(folder, 'steady', [{ answer: OBJECTION }]);
  await seedProblem(sandbox, server, {
    primary_command: primary.command,
    secondary_names: ['steady'],
    secondary_commands: { steady: steady.command },
    runner_confirmed: [steady.command],
  });
  await pasteAnalysis(server);
  const { nextStep, dialog, button } = await openProblem(page, server, 'reviews');

  await button('Run automatic rounds').click();
  await dialog.getByRole('radio', { name: '3 rounds' }).check();
  await button('Start rounds').click();
  await button('Try again').click();

  await expect(nextStep).toContainText('Settle what waits for you');
  expect(steady.calls()).toHaveLength(3);
});

test('a failed analysis is retried, and files that it changed are called out', async ({
  page,
  sandbox,
  server,
}) => {
  const primary = scriptedAgent(path.join(sandbox.folder, 'agents'), 'claude', [
    { times: 1, fail: 'crash' },
    { answer: sampleAnalysis(), writeFiles: { 'src/stray.js': '// stray\n' } },
  ]);
  await seedProblem(sandbox, server, { primary_command: primary.command });
  const { nextStep, button } = await openProblem(page, server);

  await button('Go').click();
  await button('Try again').click();
  await expect(page.getByRole('region', { name: 'Analysis' })).toContainText('Recommended');
  await expect(nextStep.getByRole('list', { name: 'Changed files' })).toHaveText('src/stray.js');
});

test('rounds wait on a reply with no verdict, and a review says how it came to its stance', async ({
  page,
  sandbox,
  server,
}) => {
  const reservation = 'However, a restart after the send loses the order.';
  const folder = path.join(sandbox.folder, 'agents');
  const primary = scriptedAgent(folder, 'claude', [
    { answer: sampleAnalysis({ unclear: [{ quote: reservation, as: 'objection' }] }) },
  ]);
  const blind = scriptedAgent(folder, 'codex', [
    {
      denials: ['cat src/worker.js'],
      answer: `[K1] AGREE: on paper. ${reservation}\n[K2] AGREE: fine.`,
    },
  ]);
  const vague = scriptedAgent(folder, 'vague', [{ answer: 'I will look at the worker next.' }]);
  await seedProblem(sandbox, server, {
    primary_command: primary.command,
    secondary_names: ['blind', 'vague'],
    secondary_commands: { blind: blind.command, vague: vague.command },
    runner_confirmed: [blind.command, vague.command],
  });
  await pasteAnalysis(server);
  await server.person.rounds.start.mutate({ problemId: 1, rounds: 1 });
  const { nextStep, dialog, button } = await openProblem(page, server, 'reviews');

  await expect(nextStep).toContainText(/vague replied with no verdict/);
  await expect(page.getByRole('group', { name: 'blind' })).toContainText(
    /without sight of the code.*cat src\/worker.js/,
  );
  await button('Continue without').click();

  await page.getByRole('tab', { name: 'Decisions' }).click();
  const cell = page.getByRole('button', { name: 'blind on K1:' });
  await expect(cell).toContainText(/Disagree.*The primary’s reading.*No sight of the code/);

  await server.person.decisions.acceptAnalysis.mutate({
    problemId: 1,
    analysisId: (await server.person.problems.get.query({ problemId: 1 })).analysis.id,
  });
  await button('Read the brief').click();
  await expect(dialog).toContainText('1 review written without sight of the code');
});
