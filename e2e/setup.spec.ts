import type { Page } from '@playwright/test';
import { scriptedAgent } from '@/server/testing/scripted-agent';
import type { Sandbox } from './support/sandbox';
import { expect, test } from './support/test';

/** Pastes the command that the page shows. With no terminal to ask at, `--yes` approves it. */
async function pasteShownCommand(page: Page, sandbox: Sandbox, containing: string) {
  const command = await page.getByRole('code').filter({ hasText: containing }).innerText();
  expect(await sandbox.paste(`${command} --yes`)).toMatchObject({ exitCode: 0 });
}

test('the first run detects a tool, shows its command, checks it and saves a model', async ({
  page,
  sandbox,
  server,
}) => {
  scriptedAgent(sandbox.bin, 'claude');
  await page.goto(server.signInUrl);

  await expect(page.getByRole('radio', { name: /Claude Code Installed/ })).toBeChecked();
  await expect(page.getByRole('radio', { name: /Codex.*Not found/ })).toBeVisible();
  await page.getByRole('button', { name: 'Continue' }).click();
  await page.getByRole('radio', { name: /^Global defaults/ }).check();
  await page.getByLabel('Let it run commands').check();

  await page.getByRole('button', { name: 'Check setup' }).click();
  await expect(page.getByText('That is not set up yet.')).toBeVisible();
  await pasteShownCommand(page, sandbox, 'config --global use claude --allow-commands');
  await page.getByRole('button', { name: 'Check setup' }).click();

  await expect(page.getByText('Claude Code is set up')).toBeVisible();
  const [model] = await page.getByLabel('Model').selectOption({ index: 1 });
  await page.getByRole('button', { name: 'Finish' }).click();
  await expect(page.getByRole('region', { name: 'Set up your primary agent' })).toBeHidden();

  expect(await server.person.settings.setup.query()).toMatchObject({
    primarySource: 'global',
    mayRunCommands: true,
    preferences: { global: { defaultAnalyseModel: model, defaultImplementModel: model } },
  });
});

test('a chat window needs no terminal, and the project can return to the global primary', async ({
  page,
  sandbox,
  server,
}) => {
  await page.goto(server.signInUrl);
  await expect(page.getByRole('radio', { name: 'Use a chat window' })).toBeChecked();
  await page.getByRole('button', { name: 'Continue' }).click();
  await page.getByRole('textbox', { name: 'Name' }).fill('Grok');
  await page.getByRole('button', { name: 'Use this chat window' }).click();
  await expect(page.getByText('The primary is set up')).toBeVisible();

  await sandbox.dlg(
    'config',
    '--global',
    'set-primary',
    'mine',
    'claude -p --dangerously-skip-permissions',
    '--yes',
  );
  scriptedAgent(sandbox.bin, 'claude');
  await page.getByRole('button', { name: 'Agents' }).click();
  await expect(page.getByRole('heading', { name: 'Grok' })).toBeVisible();
  await page.getByRole('button', { name: 'Use global primary' }).click();
  await page
    .getByRole('dialog', { name: 'Use global primary' })
    .getByRole('button', { name: 'Use global primary' })
    .click();

  await expect(page.getByRole('heading', { name: 'mine' })).toBeVisible();
  await expect(page.getByText('Use the built-in read-only line')).toBeVisible();
});

test('Agents edits reviewers and limits, and leaves approval to the terminal', async ({
  page,
  sandbox,
  server,
  expectedBrowserErrors,
}) => {
  expectedBrowserErrors.push(/400.*updatePreferences/);
  scriptedAgent(sandbox.bin, 'claude');
  await sandbox.dlg('config', 'use', 'claude', '--yes');
  await sandbox.dlg('config', '--global', 'set-runner', 'twin', 'claude', '--yes');
  await page.goto(server.signInUrl);
  await page.getByRole('button', { name: 'Agents' }).click();
  await page.getByRole('tab', { name: 'Reviewers' }).click();

  const twin = page.getByRole('listitem').filter({ hasText: 'twin' });
  await expect(twin).toContainText('Runner not approved');
  await expect(twin).toContainText('same tool and model as the primary');
  await pasteShownCommand(page, sandbox, 'approve-runners');

  await page.getByRole('button', { name: 'Edit twin' }).click();
  await page.getByLabel('Label').fill('Security');
  const [model] = await page.getByLabel('Model').selectOption({ index: 1 });
  await page.getByRole('button', { name: 'Save reviewer' }).click();
  await expect(twin).toContainText('Runs automatically');
  await expect(twin).not.toContainText('same tool and model');

  await page.getByRole('button', { name: 'Add reviewer' }).click();
  await page.getByRole('textbox', { name: 'Name' }).fill('TWIN');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog', { name: 'Add reviewer' })).toContainText(
    '“Name”: "TWIN" is listed twice',
  );
  await page.getByLabel('Can open the code').check();
  await page.getByRole('textbox', { name: 'Name' }).fill('Grok');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('listitem').filter({ hasText: 'Grok' })).toContainText(
    'Copy and paste',
  );

  await page.getByRole('tab', { name: 'Rounds and limits' }).click();
  await page.getByLabel('Rounds per click').fill('4');
  await page.getByRole('button', { name: 'Save limits' }).click();
  await expect(page.getByRole('dialog')).toContainText('“Rounds per click”: must be at most 3');
  await page.getByLabel('Rounds per click').clear();
  await page.getByLabel('Keep reviewers anonymous').uncheck();
  await page.getByLabel('Token cap').fill('200,000');
  await page.getByLabel("Reviewer's time limit").fill('5');
  await page.getByRole('button', { name: 'Save limits' }).click();
  await expect(page.getByText('Rounds and limits saved')).toBeVisible();

  expect(await server.person.settings.setup.query()).toMatchObject({
    reviewers: [
      { name: 'twin', label: 'Security', model },
      { name: 'Grok', hasCode: true },
    ],
    globalReviewers: [{ name: 'twin', label: 'twin', model: null }],
    preferences: {
      project: {
        anonymousReviewers: false,
        cycleMaxTokens: 200_000,
        reviewerTimeoutSeconds: 300,
        cycleRounds: null,
      },
    },
  });
});

test('the open Agents dialog follows a terminal, and saving does not undo it', async ({
  page,
  sandbox,
  server,
}) => {
  const config = (...args: string[]) => sandbox.dlg('config', '--yes', ...args);
  scriptedAgent(sandbox.bin, 'claude');
  await page.goto(`${server.url}/memory#key=${server.key}`);
  await page.getByRole('button', { name: 'Agents' }).click();
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText('Choose a tool');

  await config('use', 'claude');
  await expect(dialog).toContainText('Analyses with');
  await expect(dialog).not.toContainText('Loading models');
  await config('add-model', 'deep', 'Opus, deep', '1M', '--model', 'opus');
  await expect(dialog.getByLabel('Model for analysis')).toContainText('Opus, deep');

  await page.getByRole('tab', { name: 'Rounds and limits' }).click();
  await page.getByLabel('Token cap').fill('1000');
  await config('plan-hook', 'wait');
  await config('set-limit', 'concurrent-runs', '2');
  await expect(page.getByLabel('Have an agent’s plan wait')).toBeChecked();
  await expect(page.getByLabel('Runs at once')).toHaveValue('2');

  await page.getByRole('button', { name: 'Save limits' }).click();
  await expect(page.getByText('Rounds and limits saved')).toBeVisible();
  expect((await server.person.settings.setup.query()).preferences.project).toMatchObject({
    planHookWaits: true,
    maxConcurrentRuns: 2,
    cycleMaxTokens: 1000,
  });
});
