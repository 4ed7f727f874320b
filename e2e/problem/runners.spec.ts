import path from 'node:path';
import { sampleAnalysis } from '@/server/testing/samples';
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
  await expect(progress).toContainText('has repeated its objection');
  await expect(button('Add another reviewer')).toBeVisible();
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

  await button('Analyse').click();
  await button('Try again').click();
  await expect(page.getByRole('region', { name: 'Analysis' })).toContainText('Recommended');
  await expect(nextStep.getByRole('list', { name: 'Changed files' })).toHaveText('src/stray.js');
});
